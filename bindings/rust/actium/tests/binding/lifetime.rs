use std::cell::{Cell, RefCell};
use std::rc::Rc;

use actium::{ActorSystem, ErrorKind, FiberRuntime, Outcome, StepRuntime, from_async_fn, from_fn};

use crate::{Echo, SECOND, Seen, echo, on_drop, stepped};

#[test]
fn handles_outlive_their_runtime() -> Outcome {
    let (runtime, system) = stepped()?;
    let (handle, actor, deferred) = (runtime.handle(), echo(&system)?, runtime.deferred()?);
    let (answer, timer) = (
        actor.ask(Echo(1))?,
        runtime.schedule_once(SECOND, || Ok(()))?,
    );
    drop((runtime, system));
    let _successor = stepped()?;

    let errors = [
        actor.tell(Echo(2)).unwrap_err().error,
        answer.result().unwrap_err(),
        deferred.resolve(()).unwrap_err(),
        handle.run().unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Closed; 4]);
    assert!(!actor.is_alive()? && !timer.cancel()? && !answer.cancel()?);
    Ok(())
}

#[test]
fn a_handler_may_drop_the_runtime_and_the_system() -> Outcome {
    let (runtime, (seen, events)) = (FiberRuntime::new()?, Seen::pair());
    let (handle, system) = (runtime.handle(), ActorSystem::new("test", &runtime)?);
    let actor = system.spawn(from_fn(move |ctx, owners: (FiberRuntime, ActorSystem)| {
        drop(owners);
        seen.add(ctx.self_ref().is_alive()?)
    }))?;
    actor.tell((runtime, system))?;
    handle.run()?;
    assert_eq!(events.take(), [true]);
    assert_eq!(handle.is_idle().unwrap_err().kind(), ErrorKind::Closed);
    Ok(())
}

#[test]
fn dropping_a_runtime_drops_all_that_it_holds() -> Outcome {
    let ((runtime, system), held) = (stepped()?, Rc::new(()));
    let holder = || {
        let held = held.clone();
        move || {
            drop(held.clone());
            Ok(())
        }
    };
    let (observer, task, unstarted) = (holder(), holder(), holder());
    runtime.schedule_once(SECOND, holder())?;
    runtime.schedule_repeatedly(SECOND, SECOND, holder())?;
    system.on_dead_letter(move |_| observer())?;
    let sleep = runtime.sleep(SECOND);
    runtime.spawn(async move { sleep.await.map(|()| task())? })?;
    let actor = system.spawn(from_async_fn(async |ctx, held: Rc<()>| {
        ctx.start_timer("once", held.clone(), SECOND)?;
        ctx.start_repeating_timer("often", held.clone(), SECOND, SECOND)?;
        ctx.stash(held.clone())?;
        Ok(ctx.runtime().sleep(SECOND).await?)
    }))?;
    (0..2).try_for_each(|_| actor.tell(held.clone()))?;
    runtime.drain()?;
    runtime.defer(unstarted)?;

    drop((system, runtime));
    assert_eq!(Rc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn what_a_refused_call_was_given_is_dropped() -> Outcome {
    let ((runtime, system), held) = (stepped()?, Rc::new(()));
    let (copy, handle) = (held.clone(), system.handle());
    let behavior = from_fn(move |_, ()| {
        drop(copy.clone());
        Ok(())
    });
    assert!(system.spawn_with(behavior.clone(), "").is_err());
    system.close()?;
    assert!(handle.spawn(behavior).is_err());
    let (first, second) = (held.clone(), held.clone());
    assert!(runtime.spawn(async move { Ok(first) }).is_err());
    assert!(
        runtime
            .schedule_once(SECOND, move || {
                drop(second);
                Ok(())
            })
            .is_err()
    );
    assert_eq!(Rc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn a_destructor_may_call_into_the_system() -> Outcome {
    let ((runtime, system), (seen, words)) = (stepped()?, Seen::pair());
    let handle = system.handle();
    let actor = system.spawn(move || {
        let seen = seen.clone();
        let farewell = on_drop(move || {
            let heir = handle.spawn(from_fn(move |_, word| seen.add(word)));
            heir.unwrap().tell("goodbye").unwrap();
        });
        from_fn(move |_, ()| {
            assert!(farewell.0.is_some());
            Ok(())
        })
    })?;
    system.stop(actor)?;
    runtime.drain()?;
    assert_eq!(words.take(), ["goodbye"]);
    Ok(())
}

#[test]
fn a_repeating_callback_may_cancel_itself_and_schedule_another() -> Outcome {
    let ((runtime, _system), (seen, words)) = (stepped()?, Seen::pair());
    let (handle, own) = (runtime.handle(), Rc::new(Cell::new(None::<actium::Timer>)));
    let (timer, word) = (own.clone(), String::from("first"));
    own.set(Some(runtime.schedule_repeatedly(
        SECOND,
        SECOND,
        move || {
            assert!(timer.get().unwrap().cancel()?);
            let later = seen.clone();
            handle.schedule_once(SECOND, move || later.add("second".into()))?;
            assert!(!timer.get().unwrap().cancel()?);
            seen.add(word.clone())
        },
    )?));
    runtime.run()?;
    assert_eq!(words.take(), ["first", "second"]);
    Ok(())
}

#[test]
fn a_timer_that_is_firing_has_ended_and_cancels_no_other() -> Outcome {
    let ((runtime, _system), (seen, answers)) = (stepped()?, Seen::pair());
    let (handle, own) = (runtime.handle(), Rc::new(Cell::new(None::<actium::Timer>)));
    let timer = own.clone();
    own.set(Some(runtime.schedule_once(SECOND, move || {
        let later = seen.clone();
        handle.schedule_once(SECOND, move || later.add(true))?;
        seen.add(timer.get().unwrap().cancel()?)
    })?));
    runtime.run()?;
    assert_eq!(answers.take(), [false, true]);
    Ok(())
}

#[test]
fn two_runtimes_on_one_thread_exchange_mail_and_nothing_else() -> Outcome {
    let ((near, home), (far, abroad), (seen, kinds)) = (stepped()?, stepped()?, Seen::pair());
    let (stranger, far) = (echo(&abroad)?, Rc::new(far));
    let actor = home.spawn(from_async_fn(async move |ctx, ()| {
        seen.add(ctx.watch(stranger).unwrap_err().kind())?;
        seen.add(ctx.forward(stranger, Echo(0)).unwrap_err().error.kind())?;
        let answer = stranger.ask(Echo(7))?;
        let (answer, drained) = futures_util::future::join(answer, async { far.drain() }).await;
        assert_eq!((answer?, drained?), (7, 1));
        seen.add(ctx.stop(stranger).unwrap_err().kind())
    }))?;
    actor.tell(())?;
    near.drain()?;
    assert_eq!(kinds.take(), [ErrorKind::InvalidArgument; 3]);
    Ok(())
}

#[test]
fn a_runtime_has_one_system() -> Outcome {
    let (runtime, _system) = stepped()?;
    assert_eq!(
        ActorSystem::new("second", &runtime).unwrap_err().kind(),
        ErrorKind::InvalidState
    );
    Ok(())
}

#[test]
fn a_system_in_a_thread_local_is_closed_when_its_thread_ends() {
    thread_local! {
        static SYSTEM: RefCell<Option<ActorSystem>> = const { RefCell::new(None) };
    }
    let (sender, receiver) = std::sync::mpsc::channel();
    let thread = std::thread::spawn(move || {
        let system = ActorSystem::new("test", &StepRuntime::new().unwrap()).unwrap();
        system
            .spawn(from_fn(move |_, ()| Ok(sender.send(())?)))
            .unwrap();
        SYSTEM.set(Some(system));
    });
    thread.join().unwrap();
    assert_eq!(
        receiver.try_recv(),
        Err(std::sync::mpsc::TryRecvError::Disconnected)
    );
}
