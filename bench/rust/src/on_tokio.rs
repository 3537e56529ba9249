//! Each actor is a task that reads an unbounded channel, on the current-thread runtime.

use actium::Outcome;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::sync::oneshot;
use tokio::time::{sleep, timeout};

use crate::echo;
use crate::measure::{cpu_time, resident_bytes, wall_time};
use crate::workload::{
    Adder, ROUND, Subtree, TIMEOUT, Workload, count_towards, delays, doomed, finish, finished,
    survivors,
};

pub async fn run(workload: Workload, size: u64) -> Outcome<f64> {
    match workload {
        Workload::Ring(actors) => ring(actors, size).await,
        Workload::Gather(senders) => gather(senders, size).await,
        Workload::Echo(idle) => echo::on_tokio(idle, size).await,
        Workload::Ask => ask(size).await,
        Workload::Skynet => skynet(size).await,
        Workload::Spawn => waves(size, async || Ok(mayfly().send(())?)).await,
        Workload::Memory => idle(size, async || Ok(mayfly())).await,
        Workload::Timers => {
            let schedule = |delay| {
                let timer = sleep(delay);
                tokio::spawn(async move {
                    timer.await;
                    count_towards(survivors(size));
                })
            };
            timers(size, schedule).await
        }
    }
}

/// Returns when every task that is ready has run.
pub async fn settle() -> Outcome {
    Ok(tokio::spawn(async {}).await?)
}

/// The time from `start` until the workload has finished.
pub async fn timed(start: impl Future<Output = Outcome>) -> Outcome<f64> {
    settle().await?;
    let elapsed = wall_time();
    start.await?;
    finished().await;
    Ok(elapsed())
}

/// `spawn`, for any peer. Each actor counts towards its wave.
pub async fn waves<F: Future<Output = Outcome>>(size: u64, start: impl Fn() -> F) -> Outcome<f64> {
    let elapsed = wall_time();
    for _ in 0..size / ROUND {
        for _ in 0..ROUND {
            start().await?;
        }
        finished().await;
    }
    Ok(elapsed())
}

/// `memory`, for any peer.
pub async fn idle<R, F: Future<Output = Outcome<R>>>(
    size: u64,
    start: impl Fn() -> F,
) -> Outcome<f64> {
    let growth = resident_bytes();
    let mut actors = Vec::with_capacity(size as usize);
    for _ in 0..size {
        actors.push(start().await?);
    }
    settle().await?;
    finish(actors.len() as u64);
    Ok(growth())
}

/// `timers`, for any peer whose timers are tasks.
pub async fn timers<T>(
    size: u64,
    schedule: impl FnMut(std::time::Duration) -> tokio::task::JoinHandle<T>,
) -> Outcome<f64> {
    let used = cpu_time();
    doomed(delays(size).map(schedule).collect()).for_each(|timer| timer.abort());
    finished().await;
    Ok(used())
}

async fn ring(actors: u64, size: u64) -> Outcome<f64> {
    let (senders, receivers): (Vec<_>, Vec<_>) = (0..actors).map(|_| unbounded_channel()).unzip();
    for (place, mut mail) in (0..).zip(receivers) {
        let next = senders[((place + 1) % actors) as usize].clone();
        tokio::spawn(async move {
            while let Some(token) = mail.recv().await {
                match token {
                    0 => finish(place + 1),
                    _ => next.send(token - 1)?,
                }
            }
            Outcome::Ok(())
        });
    }
    timed(async { Ok(senders[0].send(size)?) }).await
}

async fn gather(count: u64, size: u64) -> Outcome<f64> {
    let (receiver, mut numbers) = unbounded_channel();
    let spawn_sender = |_| {
        let (receiver, (sender, mut mail)) = (receiver.clone(), unbounded_channel());
        tokio::spawn(async move {
            while let Some(()) = mail.recv().await {
                (0..ROUND / count).try_for_each(|n| receiver.send(n))?;
            }
            Outcome::Ok(())
        });
        sender
    };
    let senders: Vec<_> = (0..count).map(spawn_sender).collect();
    let receive = async move {
        let mut adder = Adder::new(size);
        let ask_for_more = || senders.iter().try_for_each(|sender| sender.send(()));
        ask_for_more()?;
        while let Some(number) = numbers.recv().await {
            if adder.add(number) {
                ask_for_more()?;
            }
        }
        Outcome::Ok(())
    };
    timed(async {
        tokio::spawn(receive);
        Ok(())
    })
    .await
}

async fn ask(size: u64) -> Outcome<f64> {
    let (answerer, mut mail) = unbounded_channel::<(u64, oneshot::Sender<u64>)>();
    tokio::spawn(async move {
        while let Some((number, reply)) = mail.recv().await {
            let _ = reply.send(number + 1);
        }
    });
    timed(async {
        let mut number = 0;
        for _ in 0..size {
            let (reply, answer) = oneshot::channel();
            answerer.send((number, reply))?;
            number = timeout(TIMEOUT, answer).await??;
        }
        finish(number);
        Ok(())
    })
    .await
}

fn node(mut subtree: Subtree, parent: Option<UnboundedSender<u64>>) {
    tokio::spawn(async move {
        let mut total = subtree.leaf();
        if total.is_none() {
            let (own, mut mail) = unbounded_channel();
            for (first, leaves) in subtree.branches() {
                node(Subtree::new(first, leaves), Some(own.clone()));
            }
            while total.is_none() {
                total = subtree.add(mail.recv().await?);
            }
        }
        match parent {
            Some(parent) => parent.send(total?).ok(),
            None => total.map(finish),
        }
    });
}

async fn skynet(size: u64) -> Outcome<f64> {
    timed(async {
        node(Subtree::new(0, size), None);
        Ok(())
    })
    .await
}

fn mayfly() -> UnboundedSender<()> {
    let (actor, mut mail) = unbounded_channel();
    tokio::spawn(async move {
        if let Some(()) = mail.recv().await {
            count_towards(ROUND);
        }
    });
    actor
}
