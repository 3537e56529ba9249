//! Runs every scenario of the conformance suite through the public API, on each runtime.

mod actor;
mod exploration;
mod operation;
mod stage;

use std::path::Path;
use std::sync::LazyLock;
use std::{fs, thread};

use actium::{FiberRuntime, Outcome, ReactorConfig, ReactorRuntime, StepConfig, StepRuntime};
use serde_json::Value;

use crate::stage::Stage;

fn load(folder: &str) -> Outcome<Vec<Value>> {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../tests/conformance");
    let mut scenarios = Vec::new();
    for file in fs::read_dir(suite.join(folder))? {
        let text = fs::read(file?.path())?;
        scenarios.extend(serde_json::from_slice::<Vec<Value>>(&text)?);
    }
    assert!(!scenarios.is_empty());
    Ok(scenarios)
}

type Play = fn(&'static Value) -> Outcome<Vec<String>>;

/// Unoptimised, this interpreter needs more than a test's 2 MiB for starts nested 100 deep.
fn check(runtime: &'static str, play: Play) -> Outcome {
    let builder = thread::Builder::new().stack_size(8 << 20);
    builder
        .spawn(move || compare(runtime, play))?
        .join()
        .expect("the traces are right")
}

fn compare(runtime: &str, play: Play) -> Outcome {
    static SCENARIOS: LazyLock<Vec<Value>> = LazyLock::new(|| load("scenarios").unwrap());
    // The scenarios fail on purpose, and no logger is set, so this keeps their lines out of sight.
    log::set_max_level(log::LevelFilter::Error);
    let is_for_runtime = |it: &&Value| {
        it["runtimes"]
            .as_array()
            .is_none_or(|all| all.contains(&runtime.into()))
    };
    let mut wrong = Vec::new();
    for scenario in SCENARIOS.iter().filter(is_for_runtime) {
        let expected: Vec<String> = serde_json::from_value(scenario["trace"].clone())?;
        match play(scenario) {
            Ok(trace) if trace == expected => (),
            trace => wrong.push(format!(
                "{}\nexpected {expected:#?}\ngot {trace:#?}",
                scenario["name"]
            )),
        }
    }
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
    Ok(())
}

fn option(scenario: &Value, name: &str) -> Option<usize> {
    Some(scenario["options"][name].as_u64()? as usize)
}

#[test]
fn every_scenario_holds_on_step() -> Outcome {
    check("step", |scenario| {
        let mut config =
            StepConfig::new().with_timed_sleep(scenario["options"]["timed_sleep"] == true);
        if let Some(capacity) = option(scenario, "default_mailbox_capacity") {
            config = config.with_default_mailbox_capacity(capacity);
        }
        let runtime = StepRuntime::with_config(config)?;
        Stage::play(scenario, runtime.handle(), Some(runtime))
    })
}

#[test]
fn every_scenario_holds_on_fiber() -> Outcome {
    check("fiber", |scenario| {
        Stage::play(scenario, FiberRuntime::new()?.handle(), None)
    })
}

#[test]
fn every_scenario_holds_on_reactor() -> Outcome {
    check("reactor", |scenario| {
        let mut config = ReactorConfig::new();
        if let Some(capacity) = option(scenario, "default_mailbox_capacity") {
            config = config.with_default_mailbox_capacity(capacity);
        }
        if let Some(limit) = option(scenario, "max_coroutines") {
            config = config.with_max_coroutines(limit);
        }
        Stage::play(
            scenario,
            ReactorRuntime::with_config(config)?.handle(),
            None,
        )
    })
}
