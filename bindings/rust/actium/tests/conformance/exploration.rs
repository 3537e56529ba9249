//! A seed or a schedule means the same as in the other languages.

use std::sync::LazyLock;

use actium::testing::{ExploreError, Explorer};
use actium::{ActorSystem, Outcome, StepRuntime};
use serde_json::{Value, json};

use crate::stage::Stage;

/// How it ends, under the keys with which a scenario says so.
fn ending(scenario: &'static Value) -> Outcome<Value> {
    let mut first_failure = None;
    let play = |runtime: &StepRuntime, system: &ActorSystem| {
        let trace =
            json!(Stage::new(scenario, system.handle(), Some(runtime.clone())).play_main()?);
        if trace == scenario["trace"] {
            return Ok(());
        }
        first_failure.get_or_insert(trace);
        Err("the trace is another".into())
    };
    let ended = match (scenario["schedule"].as_str(), scenario["seed"].as_u64()) {
        (Some(schedule), _) => actium::replay(play, schedule),
        (_, seed) => Explorer::new()
            .seed(seed.ok_or("no seed")?)
            .explore(play)
            .map(drop)
            .map_err(Into::into),
    };
    let Err(error) = ended else {
        return Ok(json!({}));
    };
    Ok(match *error.downcast()? {
        ExploreError::Failed(found) => {
            json!({"found": found.schedule, "first_failure": first_failure})
        }
        ExploreError::Mismatch(mismatch) => json!({"mismatch": mismatch.turn}),
        invalid => return Err(invalid.into()),
    })
}

#[test]
fn every_exploration_ends_as_in_the_other_languages() -> Outcome {
    static EXPLORATIONS: LazyLock<Vec<Value>> =
        LazyLock::new(|| crate::load("explorations").unwrap());
    for scenario in EXPLORATIONS.iter() {
        let ending = ending(scenario).map_err(|error| format!("{}: {error}", scenario["name"]))?;
        for key in ["found", "first_failure", "mismatch"] {
            assert_eq!(ending[key], scenario[key], "{key} of {}", scenario["name"]);
        }
    }
    Ok(())
}
