use actium::Outcome;
use ractor::{Actor, ActorRef, RpcReplyPort, call_t};

use crate::on_tokio::{idle, timed, timers, waves};
use crate::workload::{Adder, ROUND, Subtree, TIMEOUT, Workload, count_towards, finish, survivors};

pub async fn run(workload: Workload, size: u64) -> Outcome<f64> {
    match workload {
        Workload::Ring(actors) => {
            let head = start(Link, (0, Next::Build(actors))).await?;
            timed(async { Ok(head.cast(size)?) }).await
        }
        Workload::Gather(senders) => timed(launch(Receiver, (senders, size))).await,
        Workload::Echo(_) => Err("ractor has no such workload".into()),
        Workload::Ask => timed(ask(size)).await,
        Workload::Skynet => timed(async { node(Subtree::new(0, size), None) }).await,
        Workload::Spawn => waves(size, async || Ok(start(Mayfly, ()).await?.cast(())?)).await,
        Workload::Memory => idle(size, || start(Mayfly, ())).await,
        Workload::Timers => {
            let alarm = start(Alarm, survivors(size)).await?;
            timers(size, |delay| alarm.send_after(delay, || ())).await
        }
    }
}

async fn start<A: Actor>(actor: A, arguments: A::Arguments) -> Outcome<ActorRef<A::Msg>> {
    Ok(Actor::spawn(None, actor, arguments).await?.0)
}

async fn launch<A: Actor>(actor: A, arguments: A::Arguments) -> Outcome {
    start(actor, arguments).await.map(drop)
}

/// An actor with a start and a handler, which call it `$own`.
macro_rules! actor {
    (
        $actor:ident($own:pat_param),
        start |$arguments:pat_param in $Arguments:ty| -> $State:ty $start:block,
        handle |$state:pat_param, $message:pat_param in $Message:ty| $handle:block
    ) => {
        struct $actor;

        #[allow(unused_variables)]
        impl Actor for $actor {
            type Msg = $Message;
            type State = $State;
            type Arguments = $Arguments;

            async fn pre_start(&self, $own: ActorRef<$Message>, $arguments: $Arguments) -> Outcome<$State> {
                Ok($start)
            }

            async fn handle(&self, $own: ActorRef<$Message>, $message: $Message, $state: &mut $State) -> Outcome {
                $handle
                Ok(())
            }
        }
    };
}

enum Next {
    Build(u64),
    Known(ActorRef<u64>),
}

/// Boxed, since a link starts links.
fn link(
    place: u64,
    next: ActorRef<u64>,
) -> std::pin::Pin<Box<dyn Future<Output = Outcome<ActorRef<u64>>> + Send>> {
    Box::pin(start(Link, (place, Next::Known(next))))
}

actor! {
    Link(own),
    start |(place, next) in (u64, Next)| -> (u64, ActorRef<u64>) {
        match next {
            Next::Known(next) => (place, next),
            Next::Build(actors) => {
                let mut next = own;
                for place in (1..actors).rev() {
                    next = link(place, next).await?;
                }
                (place, next)
            }
        }
    },
    handle |(place, next), token in u64| {
        match token {
            0 => finish(*place + 1),
            _ => next.cast(token - 1)?,
        }
    }
}

actor! {
    Sender(own),
    start |state in (ActorRef<u64>, u64)| -> (ActorRef<u64>, u64) { state },
    handle |(receiver, burst), () in ()| { (0..*burst).try_for_each(|n| receiver.cast(n))?; }
}

actor! {
    Receiver(own),
    start |(count, size) in (u64, u64)| -> (Adder, Vec<ActorRef<()>>) {
        let mut senders = Vec::new();
        for _ in 0..count {
            senders.push(start(Sender, (own.clone(), ROUND / count)).await?);
        }
        senders.iter().try_for_each(|sender| sender.cast(()))?;
        (Adder::new(size), senders)
    },
    handle |(adder, senders), number in u64| {
        if adder.add(number) {
            senders.iter().try_for_each(|sender| sender.cast(()))?;
        }
    }
}

struct Question(u64, RpcReplyPort<u64>);

actor! {
    Answerer(own),
    start |() in ()| -> () {},
    handle |(), Question(number, reply) in Question| { reply.send(number + 1)?; }
}

async fn ask(size: u64) -> Outcome {
    let (answerer, mut number) = (start(Answerer, ()).await?, 0);
    for _ in 0..size {
        number = call_t!(answerer, Question, TIMEOUT.as_millis() as u64, number)
            .map_err(|error| error.to_string())?;
    }
    finish(number);
    Ok(())
}

type Branch = (Subtree, Option<ActorRef<u64>>);

fn node(subtree: Subtree, parent: Option<ActorRef<u64>>) -> Outcome {
    ractor::ActorRuntime::spawn_instant(None, Node, (subtree, parent))?;
    Ok(())
}

fn report(own: &ActorRef<u64>, parent: &Option<ActorRef<u64>>, sum: u64) -> Outcome {
    match parent {
        Some(parent) => parent.cast(sum)?,
        None => finish(sum),
    }
    own.stop(None);
    Ok(())
}

actor! {
    Node(own),
    start |(subtree, parent) in Branch| -> Branch {
        match subtree.leaf() {
            Some(number) => report(&own, &parent, number)?,
            None => (subtree.branches())
                .try_for_each(|(first, leaves)| node(Subtree::new(first, leaves), Some(own.clone())))?,
        }
        (subtree, parent)
    },
    handle |(subtree, parent), sum in u64| {
        if let Some(sum) = subtree.add(sum) {
            report(&own, parent, sum)?;
        }
    }
}

actor! {
    Mayfly(own),
    start |() in ()| -> () {},
    handle |(), () in ()| {
        count_towards(ROUND);
        own.stop(None);
    }
}

actor! {
    Alarm(own),
    start |expected in u64| -> u64 { expected },
    handle |expected, () in ()| { count_towards(*expected); }
}
