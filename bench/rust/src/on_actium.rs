use actium::{
    Actor, ActorRef, ActorSystem, Context, Outcome, Request, Runtime, from_async_fn, from_fn,
};

use crate::echo;
use crate::measure::{cpu_time, resident_bytes, wall_time};
use crate::workload::{Adder, ROUND, Subtree, TIMEOUT, Workload, delays, doomed, finish, tally};

pub fn run(runtime: &Runtime, workload: Workload, size: u64) -> Outcome<f64> {
    let system = ActorSystem::new("bench", runtime)?;
    let cost = match workload {
        Workload::Ring(actors) => ring(&system, actors, size),
        Workload::Gather(senders) => gather(&system, senders, size),
        Workload::Ask => ask(&system, size),
        Workload::Skynet => skynet(&system, size),
        Workload::Spawn => spawn(&system, size),
        Workload::Memory => memory(&system, size),
        Workload::Timers => timers(runtime, size),
        Workload::Echo(idle) => echo::on_actium(&system, idle, size),
    }?;
    system.close()?;
    Ok(cost)
}

fn timed_run(system: &ActorSystem, start: impl FnOnce() -> Outcome) -> Outcome<f64> {
    let elapsed = wall_time();
    start()?;
    system.runtime().run()?;
    Ok(elapsed())
}

fn pass(place: u64, next: ActorRef<u64>, token: u64) -> Outcome {
    match token {
        0 => finish(place + 1),
        _ => next.tell(token - 1)?,
    }
    Ok(())
}

struct Head {
    actors: u64,
    next: Option<ActorRef<u64>>,
}

impl Actor for Head {
    type Message = u64;

    fn on_start(&mut self, ctx: &Context<u64>) -> Outcome {
        let mut next = ctx.self_ref();
        for place in (1..self.actors).rev() {
            next = ctx.spawn(from_fn(move |_, token| pass(place, next, token)))?;
        }
        self.next = Some(next);
        Ok(())
    }

    fn receive(&mut self, _: &Context<u64>, token: u64) -> Outcome {
        pass(0, self.next.ok_or("not started")?, token)
    }
}

fn ring(system: &ActorSystem, actors: u64, size: u64) -> Outcome<f64> {
    let head = system.spawn(move || Head { actors, next: None })?;
    timed_run(system, || Ok(head.tell(size)?))
}

struct Receiver {
    adder: Adder,
    count: u64,
    senders: Vec<ActorRef<()>>,
}

impl Receiver {
    fn ask_for_more(&self) -> Outcome {
        Ok(self.senders.iter().try_for_each(|sender| sender.tell(()))?)
    }
}

impl Actor for Receiver {
    type Message = u64;

    fn on_start(&mut self, ctx: &Context<u64>) -> Outcome {
        let (receiver, burst) = (ctx.self_ref(), ROUND / self.count);
        for _ in 0..self.count {
            let send = from_fn(move |_, ()| Ok((0..burst).try_for_each(|n| receiver.tell(n))?));
            self.senders.push(ctx.spawn(send)?);
        }
        self.ask_for_more()
    }

    fn receive(&mut self, _: &Context<u64>, number: u64) -> Outcome {
        if self.adder.add(number) {
            self.ask_for_more()?;
        }
        Ok(())
    }
}

fn gather(system: &ActorSystem, count: u64, size: u64) -> Outcome<f64> {
    let receiver = move || Receiver {
        adder: Adder::new(size),
        count,
        senders: Vec::new(),
    };
    timed_run(system, || Ok(system.spawn(receiver).map(drop)?))
}

struct Question(u64);

impl Request for Question {
    type Reply = u64;
}

fn ask(system: &ActorSystem, size: u64) -> Outcome<f64> {
    let answerer = system.spawn(from_fn(|ctx, Question(n)| Ok(ctx.reply(n + 1)?)))?;
    let asker = system.spawn(from_async_fn(async move |_, ()| {
        let mut number = 0;
        for _ in 0..size {
            number = answerer.ask_within(Question(number), TIMEOUT)?.await?;
        }
        finish(number);
        Ok(())
    }))?;
    timed_run(system, || Ok(asker.tell(())?))
}

struct Node {
    subtree: Subtree,
    parent: Option<ActorRef<u64>>,
}

impl Node {
    fn report(&self, ctx: &Context<u64>, sum: u64) -> Outcome {
        match self.parent {
            Some(parent) => parent.tell(sum)?,
            None => finish(sum),
        }
        Ok(ctx.stop_self()?)
    }
}

impl Actor for Node {
    type Message = u64;

    fn on_start(&mut self, ctx: &Context<u64>) -> Outcome {
        if let Some(number) = self.subtree.leaf() {
            return self.report(ctx, number);
        }
        let parent = Some(ctx.self_ref());
        for (first, leaves) in self.subtree.branches() {
            ctx.spawn(move || Node {
                subtree: Subtree::new(first, leaves),
                parent,
            })?;
        }
        Ok(())
    }

    fn receive(&mut self, ctx: &Context<u64>, sum: u64) -> Outcome {
        self.subtree
            .add(sum)
            .map_or(Ok(()), |sum| self.report(ctx, sum))
    }
}

fn skynet(system: &ActorSystem, size: u64) -> Outcome<f64> {
    let root = move || Node {
        subtree: Subtree::new(0, size),
        parent: None,
    };
    timed_run(system, || Ok(system.spawn(root).map(drop)?))
}

struct Mayfly;

impl Actor for Mayfly {
    type Message = u64;

    fn receive(&mut self, ctx: &Context<u64>, amount: u64) -> Outcome {
        tally(amount);
        Ok(ctx.stop_self()?)
    }
}

fn spawn(system: &ActorSystem, size: u64) -> Outcome<f64> {
    let elapsed = wall_time();
    for _ in 0..size / ROUND {
        for _ in 0..ROUND {
            system.spawn(|| Mayfly)?.tell(1)?;
        }
        system.runtime().run()?;
    }
    Ok(elapsed())
}

fn memory(system: &ActorSystem, size: u64) -> Outcome<f64> {
    let growth = resident_bytes();
    let mut actors = Vec::with_capacity(size as usize);
    for _ in 0..size {
        actors.push(system.spawn(|| Mayfly)?);
    }
    system.runtime().run()?;
    let cost = growth();
    finish(
        actors
            .iter()
            .filter(|actor| actor.is_alive().unwrap_or(false))
            .count() as u64,
    );
    Ok(cost)
}

fn timers(runtime: &Runtime, size: u64) -> Outcome<f64> {
    let used = cpu_time();
    let mut timers = Vec::with_capacity(size as usize);
    for delay in delays(size) {
        timers.push(runtime.schedule_once(delay, || {
            tally(1);
            Ok(())
        })?);
    }
    for timer in doomed(timers) {
        timer.cancel()?;
    }
    runtime.run()?;
    Ok(used())
}
