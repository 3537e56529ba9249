//! Many actors and many suspended handlers. `ACTIUM_FULL=1` gives the full sizes, and otherwise
//! they are a tenth.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Mutex;
use std::{env, fs};

use actium::{ActorSystem, FiberRuntime, Outcome, from_async_fn, from_fn};

/// Resident memory belongs to the process, so the tests take turns.
static ALONE: Mutex<()> = Mutex::new(());

fn size(full: usize) -> usize {
    if env::var_os("ACTIUM_FULL").is_some() {
        full
    } else {
        full / 10
    }
}

fn resident_pages() -> Outcome<usize> {
    let sizes = fs::read_to_string("/proc/self/statm")?;
    Ok(sizes
        .split(' ')
        .nth(1)
        .ok_or("statm is too short")?
        .parse()?)
}

#[test]
fn a_million_actors_live_at_once_and_their_memory_is_reused() -> Outcome {
    let (_alone, runtime) = (ALONE.lock(), FiberRuntime::new()?);
    let system = ActorSystem::new("load", &runtime)?;
    let (count, handled) = (size(1_000_000), Rc::new(Cell::new(0)));
    let counter = handled.clone();
    let behavior = from_fn(move |_, ()| {
        counter.set(counter.get() + 1);
        Ok(())
    });
    let mut actors = Vec::with_capacity(count);
    let mut generation = || {
        for _ in 0..count {
            actors.push(system.spawn(behavior.clone())?);
        }
        actors.iter().try_for_each(|actor| actor.tell(()))?;
        runtime.run()?;
        assert_eq!(handled.take(), count);
        let peak = resident_pages();
        actors.drain(..).try_for_each(|actor| system.stop(actor))?;
        assert_eq!(Rc::strong_count(&handled), 2);
        peak
    };
    let [first, _, third] = [generation()?, generation()?, generation()?];
    assert!(third < first + first / 20, "{first} pages grew to {third}");
    Ok(())
}

#[test]
fn a_hundred_thousand_handlers_are_suspended_at_once() -> Outcome {
    let (_alone, runtime) = (ALONE.lock(), FiberRuntime::new()?);
    let system = ActorSystem::new("load", &runtime)?;
    let (count, gate, suspended) = (size(100_000), runtime.deferred()?, Rc::new(Cell::new(0)));
    let (opened, counter) = (gate.clone(), suspended.clone());
    let behavior = from_async_fn(async move |_, ()| {
        counter.set(counter.get() + 1);
        opened.future().await?;
        counter.set(counter.get() - 1);
        Ok(())
    });
    for _ in 0..count {
        system.spawn(behavior.clone())?.tell(())?;
    }
    assert_eq!(
        runtime.run().unwrap_err().kind(),
        actium::ErrorKind::Deadlock
    );
    assert_eq!(suspended.get(), count);
    gate.resolve(())?;
    runtime.run()?;
    assert_eq!(suspended.get(), 0);
    Ok(())
}
