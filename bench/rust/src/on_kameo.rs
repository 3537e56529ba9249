use actium::Outcome;
use kameo::actor::{Actor, ActorRef, Spawn};
use kameo::error::Infallible;
use kameo::mailbox;
use kameo::message::{Context, Message};

use crate::on_tokio::{idle, timed, timers, waves};
use crate::workload::{Adder, ROUND, Subtree, TIMEOUT, Workload, count_towards, finish, survivors};

pub async fn run(workload: Workload, size: u64) -> Outcome<f64> {
    match workload {
        Workload::Ring(actors) => {
            let head = start::<Link>((0, Next::Build(actors)));
            head.wait_for_startup().await;
            timed(async { Ok(head.tell(size).try_send()?) }).await
        }
        Workload::Gather(senders) => {
            let receiver = start::<Receiver>((senders, size));
            timed(async { Ok(receiver.tell(None).try_send()?) }).await
        }
        Workload::Echo(_) => Err("kameo has no such workload".into()),
        Workload::Ask => timed(ask(size)).await,
        Workload::Skynet => {
            timed(async {
                start::<Node>(Node(Subtree::new(0, size), None));
                Ok(())
            })
            .await
        }
        Workload::Spawn => {
            waves(size, async || {
                Ok(start::<Mayfly>(()).tell(()).try_send()?)
            })
            .await
        }
        Workload::Memory => idle(size, async || Ok(start::<Mayfly>(()))).await,
        Workload::Timers => {
            let alarm = start::<Alarm>(survivors(size));
            timers(size, |delay| alarm.tell(()).send_after(delay)).await
        }
    }
}

fn start<A: Actor>(arguments: A::Args) -> ActorRef<A> {
    A::spawn_with_mailbox(arguments, mailbox::unbounded())
}

/// Nothing here stops an actor that is still to be told anything.
fn tell<A: Message<M>, M: Send + 'static>(actor: &ActorRef<A>, message: M) {
    assert!(actor.tell(message).try_send().is_ok());
}

/// An actor with a start and a handler.
macro_rules! actor {
    (
        $actor:ident,
        start |$own:pat_param, $arguments:pat_param in $Arguments:ty| $start:block,
        handle |$this:ident, $ctx:pat_param, $message:pat_param in $Message:ty| -> $Reply:ty $handle:block
    ) => {
        impl Actor for $actor {
            type Args = $Arguments;
            type Error = Infallible;

            async fn on_start($arguments: $Arguments, $own: ActorRef<Self>) -> Result<Self, Infallible> {
                Ok($start)
            }
        }

        impl Message<$Message> for $actor {
            type Reply = $Reply;

            async fn handle(&mut $this, $message: $Message, $ctx: &mut Context<Self, $Reply>) -> $Reply {
                $handle
            }
        }
    };
}

enum Next {
    Build(u64),
    Known(ActorRef<Link>),
}

struct Link(u64, ActorRef<Link>);

actor! {
    Link,
    start |own, (place, next) in (u64, Next)| {
        let link = |next, place| start((place, Next::Known(next)));
        match next {
            Next::Known(next) => Link(place, next),
            Next::Build(actors) => Link(place, (1..actors).rev().fold(own, link)),
        }
    },
    handle |self, _, token in u64| -> () {
        match token {
            0 => finish(self.0 + 1),
            _ => tell(&self.1, token - 1),
        }
    }
}

struct Sender(ActorRef<Receiver>, u64);

actor! {
    Sender,
    start |_, sender in Self| { sender },
    handle |self, _, () in ()| -> () { (0..self.1).for_each(|n| tell(&self.0, Some(n))) }
}

/// `None` begins the first round.
struct Receiver(Adder, Vec<ActorRef<Sender>>);

actor! {
    Receiver,
    start |own, (count, size) in (u64, u64)| {
        let sender = |_| start(Sender(own.clone(), ROUND / count));
        Receiver(Adder::new(size), (0..count).map(sender).collect())
    },
    handle |self, _, number in Option<u64>| -> () {
        if number.is_none_or(|number| self.0.add(number)) {
            self.1.iter().for_each(|sender| tell(sender, ()));
        }
    }
}

struct Answerer;

actor! {
    Answerer,
    start |_, () in ()| { Answerer },
    handle |self, _, number in u64| -> u64 { number + 1 }
}

async fn ask(size: u64) -> Outcome {
    let (answerer, mut number) = (start::<Answerer>(()), 0);
    for _ in 0..size {
        number = answerer.ask(number).reply_timeout(TIMEOUT).send().await?;
    }
    finish(number);
    Ok(())
}

struct Node(Subtree, Option<ActorRef<Node>>);

impl Node {
    fn report(&self, sum: u64) {
        match &self.1 {
            Some(parent) => tell(parent, sum),
            None => finish(sum),
        }
    }
}

// A leaf stops when its start has ended, as nobody holds its reference.
actor! {
    Node,
    start |own, node in Self| {
        match node.0.leaf() {
            Some(number) => node.report(number),
            None => node.0.branches().for_each(|(first, leaves)| {
                start::<Node>(Node(Subtree::new(first, leaves), Some(own.clone())));
            }),
        }
        node
    },
    handle |self, ctx, sum in u64| -> () {
        if let Some(sum) = self.0.add(sum) {
            self.report(sum);
            ctx.stop();
        }
    }
}

struct Mayfly;

actor! {
    Mayfly,
    start |_, () in ()| { Mayfly },
    handle |self, ctx, () in ()| -> () {
        count_towards(ROUND);
        ctx.stop();
    }
}

struct Alarm(u64);

actor! {
    Alarm,
    start |_, expected in u64| { Alarm(expected) },
    handle |self, _, () in ()| -> () { count_towards(self.0) }
}
