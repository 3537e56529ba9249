//! Supervision: a worker that fails is restarted after a backoff, and tries its job again.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use actium::{
    Actor, ActorSystem, Context, FiberRuntime, Options, Outcome, Runtime, StepRuntime, Supervision,
};

const ATTEMPTS_NEEDED: usize = 3;

struct Worker {
    /// When each attempt was made, in milliseconds. It outlives each instance of the worker.
    attempts: Rc<RefCell<Vec<u128>>>,
    show_times: bool,
}

impl Actor for Worker {
    type Message = ();

    /// A message that failed is never delivered again, so each instance asks anew.
    fn on_start(&mut self, ctx: &Context<()>) -> Outcome {
        Ok(ctx.self_ref().tell(())?)
    }

    fn receive(&mut self, ctx: &Context<()>, (): ()) -> Outcome {
        let now = ctx.runtime().clock().elapsed()?.as_millis();
        let mut attempts = self.attempts.borrow_mut();
        attempts.push(now);

        print!("attempt {}", attempts.len());
        if self.show_times {
            print!(" at {now} ms");
        }
        if attempts.len() < ATTEMPTS_NEEDED {
            println!(" failed");
            return Err("the service is unavailable".into());
        }
        println!(" succeeded");
        Ok(())
    }
}

fn run_job(runtime: &Runtime, show_times: bool) -> Outcome<Vec<u128>> {
    let system = ActorSystem::new("retry", runtime)?;
    let times = Rc::new(RefCell::new(Vec::new()));
    let attempts = times.clone();
    let worker = move || Worker {
        attempts: attempts.clone(),
        show_times,
    };
    let supervision = Supervision::default().backoff(Duration::from_millis(100));
    system.spawn_with(worker, Options::named("worker").supervision(supervision))?;
    runtime.run()?;
    Ok(times.take())
}

fn main() -> Outcome {
    println!("virtual time");
    let runtime = StepRuntime::new()?;
    // Virtual time is exact, so a test can say when each attempt must happen.
    assert_eq!(run_job(&runtime, true)?, [0, 100, 300]);

    println!("real time");
    let runtime = FiberRuntime::new()?;
    run_job(&runtime, false)?;
    Ok(())
}
