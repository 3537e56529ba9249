use std::panic::panic_any;

use actium::{
    Directive, Error, ErrorKind, FromFn, Options, Outcome, Panic, Supervision, from_async_fn,
    from_fn,
};

use crate::{Echo, OnDrop, SECOND, on_drop, stepped, supervised};

fn panic_message(error: &Error) -> &str {
    error.downcast_ref::<Panic>().expect("a panic").message()
}

fn bomb() -> OnDrop {
    on_drop(|| panic!("in drop"))
}

#[test]
fn a_panic_in_a_handler_restarts_the_actor_and_fails_the_ask() -> Outcome {
    let (runtime, system) = stepped()?;
    let divider = from_async_fn(async |ctx, Echo(divisor): Echo<u32>| {
        ctx.runtime().yield_now().await?;
        Ok(ctx.reply(12 / divisor)?)
    });
    let divider = system.spawn_with(divider, supervised())?;
    let (bad, good) = (divider.ask(Echo(0))?, divider.ask(Echo(4))?);
    runtime.drain()?;
    let error = bad.result().unwrap_err();
    assert_eq!(
        (error.kind(), panic_message(&error)),
        (ErrorKind::ActorFailed, "attempt to divide by zero")
    );
    assert_eq!(good.result()?, 3);
    Ok(())
}

#[test]
fn a_failed_assertion_in_a_handler_fails_the_run() -> Outcome {
    let (runtime, system) = stepped()?;
    system
        .spawn(from_fn(|_, number: u8| {
            assert!(number > 1, "{number} is too small");
            Ok(())
        }))?
        .tell(1)?;
    assert_eq!(panic_message(&runtime.run().unwrap_err()), "1 is too small");
    Ok(())
}

#[test]
fn a_panic_while_making_the_instance_fails_the_spawn() -> Outcome {
    type Idle = FromFn<(), fn(&actium::Context<()>, ()) -> Outcome>;
    let (_runtime, system) = stepped()?;
    let error = system.spawn(|| -> Idle { panic!("no parts") }).unwrap_err();
    assert_eq!(
        (error.kind(), panic_message(&error)),
        (ErrorKind::Failed, "no parts")
    );
    Ok(())
}

#[test]
fn a_panic_in_any_destructor_is_a_failure() -> Outcome {
    let (runtime, system) = stepped()?;
    system.on_failure(|_| Ok(()))?;
    let actor = system.spawn(|| {
        let state = bomb();
        from_async_fn(async move |ctx, _local: OnDrop| {
            assert!(state.0.is_some());
            Ok(ctx.runtime().sleep(SECOND).await?)
        })
    })?;
    actor.tell(bomb())?;
    runtime.spawn(async { Ok(bomb()) })?;
    runtime.drain()?;
    system.stop(actor)?;
    assert!(!actor.is_alive()?);
    let failures = system.failures().recent()?;
    let messages: Vec<_> = failures.iter().map(|it| panic_message(&it.error)).collect();
    assert_eq!(messages, ["in drop"; 3]);
    Ok(())
}

#[test]
fn a_panic_in_a_decider_or_with_a_payload_that_panics_is_contained() -> Outcome {
    struct Payload;
    impl Drop for Payload {
        fn drop(&mut self) {
            std::panic::resume_unwind(Box::new(()));
        }
    }

    let (runtime, system) = stepped()?;
    system.on_failure(|_| Ok(()))?;
    let undecided = Supervision::decide(|_| -> Directive { panic!("undecided") });
    let actor = system.spawn_with(
        from_fn(|_, ()| panic_any(Payload)),
        Options::new().supervision(undecided),
    )?;
    actor.tell(())?;
    runtime.drain()?;
    assert_eq!((system.failures().count()?, actor.is_alive()?), (2, true));
    Ok(())
}

#[test]
#[should_panic = "nobody read"]
fn dropping_a_system_raises_a_failure_that_nobody_read() {
    crate::logging::capture();
    let runtime = actium::FiberRuntime::new().unwrap();
    let _system = actium::ActorSystem::new("test", &runtime).unwrap();
    runtime.defer(|| Err("lost".into())).unwrap();
}
