use std::future::poll_fn;
use std::sync::mpsc;
use std::task::Poll;
use std::thread;
use std::time::Duration;

use actium::{ErrorKind, FiberRuntime, Mailbox, Options, Outcome, from_fn};
use futures_channel::oneshot;
use futures_executor::block_on;
use futures_util::future::{Either, select};

use crate::{Echo, Seen, echo, stepped};

#[test]
fn asks_are_awaited_and_read_on_other_threads() -> Outcome {
    let (server, echo) = FiberRuntime::serve_in_thread("test", echo::<String>)?;
    let ask = move |number: u32| {
        let (awaited, read) = (
            echo.ask(Echo(number.to_string()))?,
            echo.ask(Echo("read".into()))?,
        );
        // It is awaited on yet another thread, as tokio may do.
        let awaited = thread::spawn(|| block_on(awaited)).join().unwrap()?;
        Outcome::Ok((awaited, read.result()?))
    };
    let askers: Vec<_> = (0..8)
        .map(|number| thread::spawn(move || ask(number)))
        .collect();
    for (number, asker) in askers.into_iter().enumerate() {
        assert_eq!(asker.join().unwrap()?, (number.to_string(), "read".into()));
    }
    server.close()
}

#[test]
fn an_answer_outlives_the_server() -> Outcome {
    let (server, echo) = FiberRuntime::serve_in_thread("test", echo)?;
    let answer = echo.ask(Echo(5))?;
    server.close()?;
    assert_eq!(answer.result()?, 5);
    assert_eq!(
        echo.tell(Echo(6)).unwrap_err().error.kind(),
        ErrorKind::Closed
    );
    Ok(())
}

#[test]
fn mail_from_another_thread_waits_for_room_and_keeps_its_order() -> Outcome {
    let (sender, receiver) = mpsc::channel();
    let (server, actor) = FiberRuntime::serve_in_thread("test", |system| {
        let options = Options::new().mailbox(Mailbox::bounded(2));
        Ok(system.spawn_with(from_fn(move |_, number| Ok(sender.send(number)?)), options)?)
    })?;
    (0..500).try_for_each(|number| actor.tell(number))?;
    block_on(actor.send(500))?;
    server.close()?;
    assert!(receiver.iter().eq(0..=500));
    Ok(())
}

#[test]
fn a_blocked_read_ends_at_its_limit_and_an_ask_can_be_cancelled() -> Outcome {
    let (server, silent) = FiberRuntime::serve_in_thread("test", |system| {
        Ok(system.spawn(from_fn(|_, _: Echo<u8>| Ok(())))?)
    })?;
    let answer = silent.ask_within(Echo(1), None)?;
    assert_eq!(
        answer
            .result_within(Duration::from_millis(1))
            .unwrap_err()
            .kind(),
        ErrorKind::NotSettled
    );
    answer.cancel()?;
    assert_eq!(answer.result().unwrap_err().kind(), ErrorKind::Cancelled);
    server.close()
}

#[test]
fn a_deferred_is_resolved_and_read_on_another_thread() -> Outcome {
    let (server, (question, answer)) = FiberRuntime::serve_in_thread("test", |system| {
        let question = system.runtime().deferred::<u8>()?;
        let future = question.future();
        Ok((
            question,
            system.runtime().spawn(async { Ok(future.await? + 1) })?,
        ))
    })?;
    question.resolve(41)?;
    assert_eq!((answer.result()?, question.future().result()?), (42, 41));
    assert_eq!(
        question.resolve(0).unwrap_err().kind(),
        ErrorKind::AlreadySettled
    );
    server.close()
}

#[test]
fn a_waker_works_from_another_thread_and_after_the_runtime_has_gone() -> Outcome {
    let (runtime, (seen, wakers)) = (FiberRuntime::new()?, Seen::pair());
    let mut waking = None;
    runtime.spawn(poll_fn(move |cx| {
        if let Some(thread) = waking.take() {
            thread::JoinHandle::join(thread).unwrap();
            return Poll::Ready(seen.add(cx.waker().clone()));
        }
        let waker = cx.waker().clone();
        waking = Some(thread::spawn(|| waker.wake()));
        Poll::Pending
    }))?;
    runtime.run()?;
    drop(runtime);
    let waker = wakers.take().pop().unwrap();
    waker.wake_by_ref();
    thread::spawn(|| waker.wake()).join().unwrap();
    Ok(())
}

#[test]
fn waiting_for_another_thread_beside_a_future_that_never_settles_is_no_deadlock() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let (never, (sender, receiver)) = (runtime.deferred::<()>()?, oneshot::channel());
    let task = runtime.spawn(async move {
        let thread = thread::spawn(move || {
            thread::sleep(Duration::from_millis(20));
            sender.send(7)
        });
        let Either::Right((number, _)) = select(never.future(), receiver).await else {
            return Err("the deferred settled".into());
        };
        assert_eq!(thread.join().unwrap(), Ok(()));
        Ok(number?)
    })?;
    runtime.run()?;
    assert_eq!(task.result()?, 7);
    Ok(())
}

#[test]
fn other_calls_from_another_thread_are_errors() -> Outcome {
    let (runtime, system) = stepped()?;
    let (handle, system, actor) = (runtime.handle(), system.handle(), echo::<u8>(&system)?);
    let timer = runtime.schedule_once(Duration::MAX, || Ok(()))?;
    let errors = thread::spawn(move || {
        [
            handle.run().unwrap_err(),
            handle.defer(|| Ok(())).unwrap_err(),
            handle.yield_now().result().unwrap_err(),
            system.spawn(from_fn(|_, ()| Ok(()))).unwrap_err(),
            system.stop(actor).unwrap_err(),
            actor.is_alive().unwrap_err(),
            timer.cancel().unwrap_err(),
        ]
    });
    assert_eq!(
        errors.join().unwrap().map(|error| error.kind()),
        [ErrorKind::WrongThread; 7]
    );
    Ok(())
}

#[test]
fn a_server_gives_the_errors_of_its_set_up_and_of_its_run() -> Outcome {
    crate::logging::capture();
    let refused = FiberRuntime::serve_in_thread::<()>("test", |_| Err("no licence".into()));
    assert_eq!(refused.unwrap_err().to_string(), "no licence");
    let (server, ()) = FiberRuntime::serve_in_thread("test", |system| {
        Ok(system.runtime().defer(|| Err("broken".into()))?)
    })?;
    assert!(server.close().unwrap_err().to_string().contains("broken"));
    Ok(())
}
