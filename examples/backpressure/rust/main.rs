//! Backpressure: a fast producer waits for room in the mailbox of a slow consumer.

use std::time::Duration;

use actium::{ActorSystem, AsyncActor, Context, FiberRuntime, Mailbox, Options, Outcome};

#[derive(Default)]
struct Consumer {
    items: Vec<u32>,
    most_waiting: usize,
}

impl AsyncActor for Consumer {
    type Message = u32;

    async fn receive(&mut self, ctx: &Context<u32>, item: u32) -> Outcome {
        ctx.runtime().sleep(Duration::from_millis(10)).await?;
        self.items.push(item);
        // This is the only mailbox, so all pending mail is in it.
        let waiting = ctx.runtime().pending_message_count()?;
        self.most_waiting = self.most_waiting.max(waiting);
        Ok(())
    }

    async fn on_stop(&mut self, _: &Context<u32>) -> Outcome {
        let order = if self.items.is_sorted() {
            "in"
        } else {
            "out of"
        };
        println!("consumed {} items {order} order", self.items.len());
        println!("at most {} waited in the mailbox", self.most_waiting);
        Ok(())
    }
}

fn main() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let system = ActorSystem::new("backpressure", &runtime)?;
    let options = Options::named("consumer").mailbox(Mailbox::bounded(2));
    let consumer = system.spawn_with(Consumer::default, options)?;
    runtime.spawn(async move {
        for item in 0..10 {
            // A tell would fail on a full mailbox. A send waits for room.
            consumer.send(item).await?;
        }
        Ok(())
    })?;
    runtime.run()?;

    system.stop(consumer)?;
    println!("{} dead letters", system.dead_letters().count()?);
    Ok(())
}
