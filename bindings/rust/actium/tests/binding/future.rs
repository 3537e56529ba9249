use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::rc::Rc;

use actium::{ErrorKind, FiberRuntime, Outcome, Runtime, from_async_fn};
use futures_util::future::{Either, join, join_all, select};
use futures_util::stream::FuturesUnordered;
use futures_util::{FutureExt, StreamExt};

use crate::{Echo, SECOND, Seen, echo, stepped};

async fn after(runtime: Runtime, seconds: u32) -> u32 {
    runtime.sleep(SECOND * seconds).await.unwrap();
    seconds
}

/// Runs one task under virtual time, and gives its value and how many seconds it took.
fn timed<T: 'static>(task: impl AsyncFnOnce(Runtime) -> T + 'static) -> Outcome<(T, u64)> {
    let (runtime, _system) = stepped()?;
    let handle = runtime.handle();
    let task = runtime.spawn(async move { Ok(task(handle).await) })?;
    runtime.run()?;
    Ok((task.result()?, runtime.clock().elapsed()?.as_secs()))
}

#[test]
fn join_waits_for_both_at_once() -> Outcome {
    assert_eq!(
        timed(async |it| join(after(it, 3), after(it, 2)).await)?,
        ((3, 2), 3)
    );
    Ok(())
}

#[test]
fn the_sleep_that_loses_a_select_keeps_nothing_waiting() -> Outcome {
    let race = async |it: Runtime| {
        matches!(
            select(it.sleep(SECOND * 9), it.sleep(SECOND)).await,
            Either::Right(_)
        )
    };
    assert_eq!(timed(race)?, (true, 1));
    Ok(())
}

#[test]
fn futures_unordered_gives_results_as_they_come() -> Outcome {
    let gather = async |it| {
        let sleeps: FuturesUnordered<_> = [3, 1, 2]
            .map(|seconds| after(it, seconds))
            .into_iter()
            .collect();
        sleeps.collect::<Vec<_>>().await
    };
    assert_eq!(timed(gather)?, (vec![1, 2, 3], 3));
    let many = async |it| {
        join_all((1..=2_000).rev().map(|seconds| after(it, seconds)))
            .await
            .len()
    };
    assert_eq!(timed(many)?, (2_000, 2_000));
    Ok(())
}

#[test]
fn a_set_of_futures_works_on_in_a_later_handler() -> Outcome {
    let ((runtime, system), (seen, results)) = (stepped()?, Seen::pair());
    let handle = runtime.handle();
    let actor = system.spawn(move || {
        let (seen, mut sleeps) = (
            seen.clone(),
            FuturesUnordered::from_iter([1, 2].map(|it| after(handle, it))),
        );
        from_async_fn(async move |_, ()| seen.add(sleeps.next().await))
    })?;
    (0..2).try_for_each(|_| actor.tell(()))?;
    runtime.run()?;
    assert_eq!(results.take(), [Some(1), Some(2)]);
    Ok(())
}

#[test]
fn a_shared_future_outlives_the_task_that_polled_it() -> Outcome {
    let (runtime, _system) = stepped()?;
    let shared = after(runtime.handle(), 5).shared();
    let [first, second] =
        [shared.clone(), shared].map(|it| runtime.spawn(async { Ok(it.await) }).unwrap());
    runtime.drain()?;
    first.cancel()?;
    runtime.run()?;
    assert_eq!(second.result()?, 5);
    Ok(())
}

#[test]
fn a_result_that_loses_a_select_is_dropped() -> Outcome {
    let ((runtime, _system), value) = (stepped()?, Rc::new(()));
    let (handle, copy) = (runtime.handle(), value.clone());
    runtime.spawn(async move {
        let (winner, loser) = (
            handle.spawn(async { Ok(()) })?,
            handle.spawn(async { Ok(copy) })?,
        );
        select(winner, loser).await;
        Ok(())
    })?;
    runtime.run()?;
    assert_eq!(Rc::strong_count(&value), 1);
    Ok(())
}

#[test]
fn a_failure_that_loses_a_select_is_not_swallowed() -> Outcome {
    let (runtime, _system) = stepped()?;
    let handle = runtime.handle();
    let go = runtime.deferred()?;
    let winner = go.future();
    runtime.spawn(async move {
        let loser = handle.spawn::<()>(async move {
            go.resolve(())?;
            Err("unread".into())
        })?;
        select(winner, loser).await;
        Ok(())
    })?;
    assert_eq!(
        runtime.run().unwrap_err().cause().unwrap().to_string(),
        "unread"
    );
    Ok(())
}

#[test]
fn a_result_is_taken_once_and_never_before_it_has_come() -> Outcome {
    let (runtime, system) = stepped()?;
    let answer = echo(&system)?.ask(Echo(String::from("once")))?;
    assert_eq!(answer.result().unwrap_err().kind(), ErrorKind::NotSettled);
    runtime.drain()?;
    assert_eq!(answer.result()?, "once");
    assert_eq!(answer.result().unwrap_err().kind(), ErrorKind::InvalidState);
    Ok(())
}

#[test]
fn a_future_that_was_polled_outside_a_turn_can_be_awaited_in_one() -> Outcome {
    let (runtime, _system) = stepped()?;
    let mut sleep = runtime.sleep(SECOND);
    assert!((&mut sleep).now_or_never().is_none());
    let task = runtime.spawn(async { Ok(sleep.await?) })?;
    runtime.run()?;
    Ok(task.result()?)
}

#[test]
fn all_of_none_is_empty_and_first_of_none_is_an_error() -> Outcome {
    let none = Vec::<actium::Future<u8>>::new;
    assert_eq!(actium::all(none()).now_or_never().unwrap()?, [0_u8; 0]);
    let error = actium::first(none()).now_or_never().unwrap().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidArgument);
    Ok(())
}

#[test]
fn a_writer_waits_until_the_reader_has_made_room() -> Outcome {
    const SIZE: usize = 1 << 20;
    let runtime = FiberRuntime::new()?;
    let (handle, (mut near, mut far)) = (runtime.handle(), UnixStream::pair()?);
    near.set_nonblocking(true)?;
    runtime.spawn(async move {
        let mut rest = &vec![7; SIZE][..];
        while !rest.is_empty() {
            handle.writable(&near).await?;
            rest = &rest[near.write(rest)?..];
        }
        Ok(())
    })?;
    let reader = runtime.spawn(async move {
        let mut total = 0;
        loop {
            handle.readable(&far).await?;
            match far.read(&mut [0; 8192])? {
                0 => return Ok(total),
                size => total += size,
            }
        }
    })?;
    runtime.run()?;
    assert_eq!(reader.result()?, SIZE);
    Ok(())
}

#[cfg(feature = "reactor")]
#[test]
fn a_wait_past_max_coroutines_ends_with_that_error_whatever_it_is_for() -> Outcome {
    crate::logging::capture();
    let runtime =
        actium::ReactorRuntime::with_config(actium::ReactorConfig::new().with_max_coroutines(1))?;
    let (system, (seen, kinds)) = (actium::ActorSystem::new("test", &runtime)?, Seen::pair());
    let actor = system.spawn(from_async_fn(async move |ctx, is_own: bool| {
        if !is_own {
            return std::future::pending().await;
        }
        let mut sleeps = FuturesUnordered::from_iter([ctx.runtime().sleep(SECOND)]);
        seen.add(sleeps.next().await.unwrap().unwrap_err().kind())
    }))?;
    let nap = runtime.sleep(SECOND / 20);
    runtime.spawn(async move {
        actor.tell(true)?;
        actor.tell(false)?;
        Ok(nap.await?)
    })?;
    runtime.run()?;
    assert_eq!(kinds.take(), [ErrorKind::Limit]);
    let failure = &system.failures().recent()?[0];
    assert_eq!(
        failure
            .error
            .downcast_ref::<actium::Error>()
            .unwrap()
            .kind(),
        ErrorKind::Limit
    );
    Ok(())
}
