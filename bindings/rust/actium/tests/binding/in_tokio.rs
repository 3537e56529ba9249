use std::time::Duration;

use actium::{ActorRef, ActorSystem, AsyncActor, Context, FiberRuntime, Outcome, from_async_fn};
use futures_util::future::{join, join_all};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;

use crate::{Echo, SECOND, Seen, echo, stepped};

const MOMENT: Duration = Duration::from_millis(10);

/// An actor that has a tokio server, which answers slowly, add one to each question.
async fn relay(system: &ActorSystem) -> Outcome<ActorRef<Echo<u8>>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let address = listener.local_addr()?;
    tokio::spawn(async move {
        while let Ok((mut stream, _)) = listener.accept().await {
            let number = stream.read_u8().await.unwrap();
            sleep(MOMENT).await;
            stream.write_u8(number + 1).await.unwrap();
        }
    });
    Ok(system.spawn(from_async_fn(async move |ctx, Echo(number)| {
        let mut stream = TcpStream::connect(address).await?;
        stream.write_u8(number).await?;
        Ok(ctx.reply(stream.read_u8().await?)?)
    }))?)
}

async fn tasks_ask_a_handler_that_awaits_tokio() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let system = ActorSystem::new("test", &runtime)?;
    let relay = relay(&system).await?;
    let ask = |number| tokio::spawn(async move { relay.ask(Echo(number)).unwrap().await.unwrap() });
    let askers = async {
        let answers = join_all((0..4).map(ask)).await;
        runtime.shutdown()?;
        Outcome::Ok(answers.into_iter().collect::<Result<Vec<_>, _>>()?)
    };
    let (served, answers) = join(runtime.serve_async(), askers).await;
    served?;
    assert_eq!(answers?, [1, 2, 3, 4]);
    Ok(system.close_async().await?)
}

#[tokio::test]
async fn tasks_on_the_same_thread_ask_a_handler_that_awaits_tokio() -> Outcome {
    tasks_ask_a_handler_that_awaits_tokio().await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn tasks_on_other_threads_ask_a_handler_that_awaits_tokio() -> Outcome {
    tasks_ask_a_handler_that_awaits_tokio().await
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn tasks_ask_a_system_on_its_own_thread() -> Outcome {
    let (server, echo) = FiberRuntime::serve_in_thread("test", echo::<u32>)?;
    let ask_often = async move || {
        for number in 0..200 {
            assert_eq!(echo.ask(Echo(number))?.await?, number);
        }
        Outcome::Ok(())
    };
    for asker in [(); 4].map(|()| tokio::spawn(async move { ask_often().await })) {
        asker.await??;
    }
    server.close()
}

#[tokio::test]
async fn virtual_time_stands_still_while_a_handler_waits_for_tokio() -> Outcome {
    let (runtime, system) = stepped()?;
    let answer = relay(&system).await?.ask(Echo(1))?;
    runtime.run_async().await?;
    assert_eq!(
        (answer.result()?, runtime.clock().elapsed()?),
        (2, Duration::ZERO)
    );
    Ok(())
}

#[tokio::test]
async fn a_virtual_timeout_does_not_beat_tokio_but_sleeps_alone_take_no_time() -> Outcome {
    let (runtime, _system) = stepped()?;
    let handle = runtime.handle();
    let task = runtime.spawn(async move {
        let has_timed_out = tokio::select! {
            () = sleep(MOMENT) => false,
            _ = handle.sleep(SECOND) => true,
        };
        join_all((1..=100).map(|hours| handle.sleep(SECOND * 3600 * hours))).await;
        Ok(has_timed_out)
    })?;
    runtime.run_async().await?;
    assert!(!task.result()?);
    runtime.run_for_async(SECOND).await?;
    assert_eq!(runtime.clock().elapsed()?, SECOND * 360_001);
    Ok(())
}

#[tokio::test]
async fn closing_waits_for_a_stop_hook_that_awaits_tokio() -> Outcome {
    struct Tidy(Seen<&'static str>);
    impl AsyncActor for Tidy {
        type Message = ();

        async fn receive(&mut self, _: &Context<()>, (): ()) -> Outcome {
            self.0.add("handled")
        }

        async fn on_stop(&mut self, _: &Context<()>) -> Outcome {
            sleep(MOMENT).await;
            self.0.add("tidied")
        }
    }

    let (runtime, (seen, events)) = (FiberRuntime::new()?, Seen::pair());
    let system = ActorSystem::new("test", &runtime)?;
    system.spawn(move || Tidy(seen.clone()))?.tell(())?;
    system.close_async().await?;
    assert_eq!(events.take(), ["handled", "tidied"]);
    Ok(())
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_handler_that_has_spent_tokios_budget_does_not_spin() -> Outcome {
    let (runtime, (sender, mut receiver)) =
        (FiberRuntime::new()?, tokio::sync::mpsc::unbounded_channel());
    (0..10_000).try_for_each(|number| sender.send(number))?;
    drop(sender);
    let mut polls = 0;
    let task = runtime.spawn(std::future::poll_fn(move |cx| {
        polls += 1;
        while std::task::ready!(receiver.poll_recv(cx)).is_some() {}
        std::task::Poll::Ready(Ok(polls))
    }))?;
    runtime.run_async().await?;
    // Tokio allows 128 operations between yields.
    assert!((2..200).contains(&task.result()?));
    Ok(())
}

#[tokio::test]
async fn driving_a_runtime_twice_at_once_is_an_error() -> Outcome {
    let runtime = FiberRuntime::new()?;
    let (first, second) = join(runtime.run_for_async(MOMENT), runtime.run_async()).await;
    first?;
    assert!(second.unwrap_err().to_string().contains("already driving"));
    Ok(())
}
