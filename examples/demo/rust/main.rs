//! One scenario on two runtimes: stepped under virtual time, and then run on the real clock.

use std::time::Duration;

use actium::{
    Actor, ActorRef, ActorSystem, Context, FiberRuntime, Outcome, Runtime, StepRuntime, Timer,
};

const PERIOD: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Counter {
    count: u32,
}

impl Actor for Counter {
    type Message = ();

    fn receive(&mut self, ctx: &Context<()>, (): ()) -> Outcome {
        self.count += 1;
        println!("{} counted {}", ctx.self_ref().path()?, self.count);
        Ok(())
    }
}

struct Ticker {
    counter: ActorRef<()>,
    timer: Option<Timer>,
    ticks: u32,
}

impl Actor for Ticker {
    type Message = ();

    fn on_start(&mut self, ctx: &Context<()>) -> Outcome {
        let ticker = ctx.self_ref();
        let tick = move || Ok(ticker.tell(())?);
        self.timer = Some(ctx.runtime().schedule_repeatedly(PERIOD, PERIOD, tick)?);
        Ok(())
    }

    fn receive(&mut self, _: &Context<()>, (): ()) -> Outcome {
        self.counter.tell(())?;
        self.ticks += 1;
        if let (3, Some(timer)) = (self.ticks, self.timer) {
            timer.cancel()?;
        }
        Ok(())
    }
}

fn set_up(runtime: &Runtime) -> Outcome<ActorSystem> {
    let system = ActorSystem::new("demo", runtime)?;
    let counter = system.spawn_with(Counter::default, "counter")?;
    system.spawn_with(
        move || Ticker {
            counter,
            timer: None,
            ticks: 0,
        },
        "ticker",
    )?;
    Ok(system)
}

fn main() -> Outcome {
    println!("step runtime, virtual time");
    let runtime = StepRuntime::new()?;
    let system = set_up(&runtime)?;
    for milliseconds in [250, 100] {
        runtime.advance_time(Duration::from_millis(milliseconds))?;
        let now = runtime.clock().elapsed()?.as_millis();
        let pending = runtime.pending_message_count()?;
        let noun = if pending == 1 { "message" } else { "messages" };
        println!("after {now} ms: {pending} {noun} pending");
        runtime.drain()?;
    }
    system.close()?;

    println!("fiber runtime, real time");
    let runtime = FiberRuntime::new()?;
    let system = set_up(&runtime)?;
    runtime.run()?;
    Ok(system.close()?)
}
