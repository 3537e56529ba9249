use std::ffi::CStr;

use actium::{Actor, ActorSystem, Context, Outcome, ReactorRuntime, Request};

struct Double(u32);

impl Request for Double {
    type Reply = u32;
}

struct Doubler;

impl Actor for Doubler {
    type Message = Double;

    fn receive(&mut self, ctx: &Context<Double>, Double(number): Double) -> Outcome {
        Ok(ctx.reply(2 * number)?)
    }
}

fn main() -> Outcome {
    let runtime = ReactorRuntime::new()?;
    let system = ActorSystem::new("installed", &runtime)?;
    let answer = system.spawn(|| Doubler)?.ask(Double(21))?;
    runtime.run()?;
    // SAFETY: the library returns a static string.
    let version = unsafe { CStr::from_ptr(actium_sys::actium_version()) };
    println!("{} from {}", answer.result()?, version.to_str()?);
    Ok(())
}
