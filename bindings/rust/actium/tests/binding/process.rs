use actium::{ActorSystem, ErrorKind, FiberRuntime, Outcome, from_fn};

use crate::{Seen, on_drop};

#[test]
fn sigterm_shuts_a_serving_runtime_down_gracefully() -> Outcome {
    let (runtime, (seen, events)) = (FiberRuntime::new()?, Seen::pair());
    let system = ActorSystem::new("test", &runtime)?;
    let actor = system.spawn(move || {
        let seen = seen.clone();
        let stopped = on_drop(move || seen.add("stopped").unwrap());
        from_fn(move |_, ()| {
            // SAFETY: `serve` handles the signal.
            assert_eq!(unsafe { libc::raise(libc::SIGTERM) }, 0);
            {
                assert!(stopped.0.is_some());
                Ok(())
            }
        })
    })?;
    actor.tell(())?;
    runtime.serve()?;
    assert_eq!(events.take(), ["stopped"]);
    Ok(())
}

#[test]
fn a_forked_child_cannot_use_its_parents_runtime() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let system = ActorSystem::new("test", &runtime)?;
    let actor = system.spawn(from_fn(|_, ()| Ok(())))?;
    let mut status = -1;
    // SAFETY: the child takes no lock but the allocator's, which survives a fork, and never returns.
    unsafe {
        let child = libc::fork();
        if child == 0 {
            let errors = [actor.tell(()).map_err(|it| it.error), runtime.run()];
            drop(system);
            let is_forked = |it: &actium::Result<()>| {
                it.as_ref().is_err_and(|it| it.kind() == ErrorKind::Forked)
            };
            libc::_exit(if errors.iter().all(is_forked) { 0 } else { 1 });
        }
        assert_eq!(libc::waitpid(child, &mut status, 0), child);
    }
    assert_eq!(status, 0);
    Ok(())
}

#[test]
fn a_signal_settles_its_future() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let signal = runtime.signal(libc::SIGUSR1);
    // SAFETY: the runtime catches the signal.
    assert_eq!(unsafe { libc::raise(libc::SIGUSR1) }, 0);
    let waiter = runtime.spawn(async { Ok(signal.await?) })?;
    runtime.run()?;
    Ok(waiter.result()?)
}
