use std::cell::Cell;
use std::panic::catch_unwind;
use std::rc::Rc;

use actium::testing::{self, ExplorationFailed, ExploreError, Explorer, Faults};
use actium::{
    ActorSystem, ErrorKind, Outcome, Request, StepRuntime, explore, from_async_fn, from_fn, replay,
};

use crate::{Echo, SECOND, echo};

#[derive(Debug)]
enum Access {
    Get,
    Set(u32),
    Increment,
}

impl Request for Access {
    type Reply = u32;
}

/// Two clients add one each: in one step, or by reading and then writing.
fn count_to_two(runtime: &StepRuntime, system: &ActorSystem, is_atomic: bool) -> Outcome {
    let mut count = 0;
    let counter = from_fn(move |ctx, access| {
        count = match access {
            Access::Get => count,
            Access::Set(value) => value,
            Access::Increment => count + 1,
        };
        Ok(ctx.reply(count)?)
    });
    let counter = system.spawn_with(counter, "counter")?;
    let client = from_async_fn(async move |_, ()| {
        let access = match is_atomic {
            true => Access::Increment,
            false => Access::Set(counter.ask(Access::Get)?.await? + 1),
        };
        counter.ask(access)?.await?;
        Ok(())
    });
    for _ in 0..2 {
        system.spawn(client.clone())?.tell(())?;
    }
    runtime.run()?;
    let total = counter.ask(Access::Get)?;
    assert!(runtime.run_until(&total, None)?);
    assert_eq!(total.result()?, 2, "an update was lost");
    Ok(())
}

fn lost_update(runtime: &StepRuntime, system: &ActorSystem) -> Outcome {
    count_to_two(runtime, system, false)
}

fn found(
    explorer: Explorer,
    scenario: impl FnMut(&StepRuntime, &ActorSystem) -> Outcome,
) -> ExplorationFailed {
    match explorer.explore(scenario) {
        Err(ExploreError::Failed(found)) => *found,
        other => panic!("no failure was found: {other:?}"),
    }
}

#[test]
fn a_bug_that_the_default_order_hides_is_found_and_shrunk_from_every_seed() -> Outcome {
    testing::run(lost_update)?;
    for seed in 0..5 {
        let found = found(Explorer::new().seed(seed), lost_update);
        assert_eq!((found.seed, found.departures, found.faults), (seed, 1, 0));
        let cause = found.cause.to_string();
        assert!(
            cause.contains("explorer.rs:") && cause.contains("an update was lost"),
            "{cause}"
        );
        assert!(found.diagram.contains("Access"), "{}", found.diagram);
    }
    Ok(())
}

#[test]
fn the_repaired_twin_passes_in_every_order() -> Outcome {
    let repaired = |runtime: &_, system: &_| count_to_two(runtime, system, true);
    let sampled = Explorer::new().runs(50).explore(repaired)?;
    assert_eq!((sampled.runs, sampled.exhaustive), (50, false));
    assert!(Explorer::new().exhaustive().explore(repaired)?.exhaustive);
    Ok(())
}

#[test]
fn a_replay_panics_as_the_scenario_did() {
    let schedule = found(Explorer::new().seed(1), lost_update).schedule;
    let payload = catch_unwind(|| replay(lost_update, &schedule)).unwrap_err();
    assert!(
        payload
            .downcast_ref::<String>()
            .unwrap()
            .contains("an update was lost")
    );
}

#[test]
fn a_schedule_that_does_not_fit_or_cannot_be_read_says_so() {
    let schedule = found(Explorer::new().seed(1), lost_update).schedule;
    let error = replay(|runtime, _| Ok(runtime.run()?), &schedule).unwrap_err();
    assert!(
        matches!(error.downcast_ref(), Some(ExploreError::Mismatch(_))),
        "{error}"
    );
    let error = replay(lost_update, "nonsense").unwrap_err();
    assert!(
        matches!(error.downcast_ref(), Some(ExploreError::Invalid(_))),
        "{error}"
    );
}

#[test]
fn a_scenario_that_is_not_deterministic_or_never_runs_is_refused() {
    let mut runs = 0;
    let fickle = explore(|runtime, system| {
        runs += 1;
        count_to_two(runtime, system, true)?;
        if runs == 3 {
            Err("only this once".into())
        } else {
            Ok(())
        }
    });
    assert!(matches!(fickle, Err(ExploreError::Mismatch(_))));
    assert!(matches!(
        explore(|_, _| Ok(())),
        Err(ExploreError::Invalid(_))
    ));
}

#[test]
fn a_failure_that_only_closing_raises_fails_the_run() {
    let found = found(Explorer::new(), |runtime, system| {
        system
            .spawn(from_fn(|_, ()| Err("broken".into())))?
            .tell(())?;
        Ok(runtime.drain().map(drop)?)
    });
    assert_eq!(found.cause.source().unwrap().to_string(), "broken");
}

#[test]
fn a_broken_invariant_is_found_though_the_end_is_right() {
    let found = found(Explorer::new().seed(1), |runtime, system| {
        let stock = Rc::new(Cell::new(0));
        for change in [1, -1] {
            let stock = stock.clone();
            let clerk = from_fn(move |_, change: i32| {
                stock.set(stock.get() + change);
                Ok(())
            });
            system.spawn(clerk)?.tell(change)?;
        }
        runtime.add_invariant(move || match stock.get() {
            ..0 => Err(format!("the stock is {}", stock.get()).into()),
            _ => Ok(()),
        })?;
        Ok(runtime.run()?)
    });
    assert_eq!(found.cause.source().unwrap().to_string(), "the stock is -1");
}

#[test]
fn faults_are_injected_only_when_asked_for_and_drop_their_messages() -> Outcome {
    let held = std::sync::Arc::new(());
    let ask_once = |runtime: &StepRuntime, system: &ActorSystem| {
        let answer = echo(system)?.ask_within(Echo(held.clone()), SECOND)?;
        runtime.run()?;
        Ok(answer.result().map(drop)?)
    };
    Explorer::new().runs(100).explore(ask_once)?;
    for (faults, kind) in [
        (
            Faults {
                fail: true,
                ..Faults::default()
            },
            ErrorKind::ActorFailed,
        ),
        (
            Faults {
                time: true,
                ..Faults::default()
            },
            ErrorKind::Timeout,
        ),
    ] {
        let found = found(Explorer::new().seed(1).faults(faults), ask_once);
        assert_eq!(
            (
                found.faults,
                found.cause.downcast_ref::<actium::Error>().unwrap().kind()
            ),
            (1, kind)
        );
    }
    assert_eq!(std::sync::Arc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn random_numbers_are_replayed() {
    let unlucky = |runtime: &StepRuntime, _: &ActorSystem| match runtime.random(50)? {
        13 => Err("unlucky".into()),
        _ => Ok(()),
    };
    let schedule = found(Explorer::new().seed(1), unlucky).schedule;
    assert_eq!(
        replay(unlucky, &schedule).unwrap_err().to_string(),
        "unlucky"
    );
}

#[test]
fn a_runtime_may_outlive_its_explorer() -> Outcome {
    let mut kept = Vec::new();
    found(Explorer::new().seed(1), |runtime, system| {
        kept = vec![(runtime.handle(), runtime.embed()?)];
        lost_update(runtime, system)
    });
    assert!(kept[0].0.trace().text().unwrap_or_default().is_empty());
    assert_eq!(kept[0].0.run().unwrap_err().kind(), ErrorKind::Closed);
    Ok(())
}
