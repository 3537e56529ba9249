//! Runs one workload on Actium or on a peer, checks its result, and prints its figure.

mod echo;
mod measure;
mod on_actium;
mod on_actix;
mod on_kameo;
mod on_ractor;
mod on_tokio;
mod workload;

use actium::{FiberRuntime, Outcome, ReactorRuntime, StepRuntime};

use crate::workload::Workload;

const SUBJECTS: [&str; 7] = [
    "actium-fiber",
    "actium-reactor",
    "actium-step",
    "tokio",
    "actix",
    "ractor",
    "kameo",
];

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments[..] {
        [command] if command == "list" => list(),
        [workload, subject, size] if has(workload, subject) => {
            let (workload, size) = (Workload::named(workload)?, size.parse()?);
            let figure = run(workload, subject, size)?;
            println!("{:.2}", workload.check(size, figure)?);
        }
        _ => return Err("usage: run list | run WORKLOAD SUBJECT SIZE".into()),
    }
    Ok(())
}

fn list() {
    for (workload, _) in Workload::ALL {
        for subject in SUBJECTS.iter().filter(|subject| has(workload, subject)) {
            println!("{workload} {subject}");
        }
    }
}

fn has(workload: &str, subject: &str) -> bool {
    match (workload, subject) {
        // An actix context keeps its timers in a plain list, which is not meant for this many.
        ("timers", "actix") => false,
        // These peers leave sockets to tokio, and the step runtime has no real ones.
        ("echo" | "echo-idle", "actix" | "ractor" | "kameo" | "actium-step") => false,
        _ => SUBJECTS.contains(&subject),
    }
}

fn run(workload: Workload, subject: &str, size: u64) -> Outcome<f64> {
    let tokio = || {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
    };
    match subject {
        "actium-fiber" => on_actium::run(&*FiberRuntime::new()?, workload, size),
        "actium-reactor" => on_actium::run(&*ReactorRuntime::new()?, workload, size),
        "actium-step" => on_actium::run(&*StepRuntime::new()?, workload, size),
        "actix" => actix::System::new().block_on(on_actix::run(workload, size)),
        "tokio" => as_task(tokio()?, on_tokio::run(workload, size)),
        "ractor" => as_task(tokio()?, on_ractor::run(workload, size)),
        _ => as_task(tokio()?, on_kameo::run(workload, size)),
    }
}

/// Tokio wakes a task faster than it does the future in `block_on`.
fn as_task(
    runtime: tokio::runtime::Runtime,
    future: impl Future<Output = Outcome<f64>> + Send + 'static,
) -> Outcome<f64> {
    runtime.block_on(runtime.spawn(future))?
}
