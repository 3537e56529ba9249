use actium::Outcome;
use actix::{Actor, ActorContext, Addr, AsyncContext, Context, Handler, Message};

use crate::measure::resident_bytes;
use crate::on_tokio::{timed, waves};
use crate::workload::{Adder, ROUND, Subtree, TIMEOUT, Workload, count_towards, finish};

pub async fn run(workload: Workload, size: u64) -> Outcome<f64> {
    // The asker and the spawner are tasks, which are woken faster than the future in `block_on`.
    actix::spawn(async move {
        match workload {
            Workload::Ring(actors) => ring(actors, size).await,
            Workload::Gather(senders) => timed(gather(senders, size)).await,
            Workload::Ask => timed(ask(size)).await,
            Workload::Skynet => timed(skynet(size)).await,
            Workload::Spawn => waves(size, async || Ok(Mayfly.start().try_send(Go)?)).await,
            Workload::Memory => memory(size).await,
            Workload::Timers | Workload::Echo(_) => Err("actix has no such workload".into()),
        }
    })
    .await?
}

/// Returns when every actor that is ready has run.
async fn settle() -> Outcome {
    Ok(actix::spawn(async {}).await?)
}

struct Number(u64);
struct Go;
struct Question(u64);

impl Message for Number {
    type Result = ();
}

impl Message for Go {
    type Result = ();
}

impl Message for Question {
    type Result = u64;
}

/// An actor with one handler.
macro_rules! actor {
    ($actor:ident, $message:ident, |$this:ident, $pattern:pat_param, $ctx:pat_param| $body:expr) => {
        impl Actor for $actor {
            type Context = Context<Self>;
        }

        impl Handler<$message> for $actor {
            type Result = <$message as Message>::Result;

            fn handle(&mut $this, $pattern: $message, $ctx: &mut Context<Self>) -> Self::Result {
                $body
            }
        }
    };
}

struct Link {
    place: u64,
    next: Addr<Link>,
}

actor!(Link, Number, |self, Number(token), _| match token {
    0 => finish(self.place + 1),
    _ => self.next.do_send(Number(token - 1)),
});

async fn ring(actors: u64, size: u64) -> Outcome<f64> {
    let head = Link::create(|ctx| {
        let link = |next, place| Link { place, next }.start();
        Link {
            place: 0,
            next: (1..actors).rev().fold(ctx.address(), link),
        }
    });
    settle().await?;
    timed(async { Ok(head.try_send(Number(size))?) }).await
}

struct Sender {
    receiver: Addr<Receiver>,
    burst: u64,
}

actor!(Sender, Go, |self, Go, _| (0..self.burst)
    .for_each(|n| self.receiver.do_send(Number(n))));

struct Receiver {
    adder: Adder,
    senders: Vec<Addr<Sender>>,
}

impl Receiver {
    fn ask_for_more(&self) {
        self.senders.iter().for_each(|sender| sender.do_send(Go));
    }
}

actor!(
    Receiver,
    Number,
    |self, Number(number), _| if self.adder.add(number) {
        self.ask_for_more();
    }
);

async fn gather(count: u64, size: u64) -> Outcome {
    Receiver::create(|ctx| {
        ctx.set_mailbox_capacity(ROUND as usize);
        let sender = |_| {
            Sender {
                receiver: ctx.address(),
                burst: ROUND / count,
            }
            .start()
        };
        let receiver = Receiver {
            adder: Adder::new(size),
            senders: (0..count).map(sender).collect(),
        };
        receiver.ask_for_more();
        receiver
    });
    Ok(())
}

struct Answerer;

actor!(Answerer, Question, |self, Question(number), _| number + 1);

async fn ask(size: u64) -> Outcome {
    let (answerer, mut number) = (Answerer.start(), 0);
    for _ in 0..size {
        number = answerer.send(Question(number)).timeout(TIMEOUT).await?;
    }
    finish(number);
    Ok(())
}

struct Node {
    subtree: Subtree,
    parent: Option<Addr<Node>>,
}

impl Node {
    fn report(&self, ctx: &mut Context<Self>, sum: u64) {
        match &self.parent {
            Some(parent) => parent.do_send(Number(sum)),
            None => finish(sum),
        }
        ctx.stop();
    }
}

impl Actor for Node {
    type Context = Context<Self>;

    fn started(&mut self, ctx: &mut Context<Self>) {
        if let Some(number) = self.subtree.leaf() {
            return self.report(ctx, number);
        }
        for (first, leaves) in self.subtree.branches() {
            Node {
                subtree: Subtree::new(first, leaves),
                parent: Some(ctx.address()),
            }
            .start();
        }
    }
}

impl Handler<Number> for Node {
    type Result = ();

    fn handle(&mut self, Number(sum): Number, ctx: &mut Context<Self>) {
        if let Some(sum) = self.subtree.add(sum) {
            self.report(ctx, sum);
        }
    }
}

async fn skynet(size: u64) -> Outcome {
    Node {
        subtree: Subtree::new(0, size),
        parent: None,
    }
    .start();
    Ok(())
}

struct Mayfly;

actor!(Mayfly, Go, |self, Go, ctx| {
    count_towards(ROUND);
    ctx.stop();
});

async fn memory(size: u64) -> Outcome<f64> {
    let growth = resident_bytes();
    let actors: Vec<_> = (0..size).map(|_| Mayfly.start()).collect();
    settle().await?;
    finish(actors.len() as u64);
    Ok(growth())
}
