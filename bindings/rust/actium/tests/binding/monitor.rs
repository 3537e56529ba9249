use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use actium::{ActorSystem, EventKind, FiberRuntime, Outcome, from_async_fn, from_fn};

use crate::{Echo, SECOND, Seen, echo, logging, stepped};

#[test]
fn a_trace_names_the_type_of_a_message_or_shows_one_that_is_described() -> Outcome {
    let (runtime, system) = stepped()?;
    runtime.start_trace(100)?;
    runtime.describe::<String>()?;
    let echo = echo(&system)?;
    let asker = from_async_fn(async move |_, word: String| {
        Ok(echo.ask(Echo(word + "!"))?.await.map(drop)?)
    });
    system.spawn(asker)?.tell("hello".into())?;
    runtime.drain()?;
    let text = runtime.trace().text()?;
    for words in ["\"hello\"", "Echo<String>", "\"hello!\""] {
        assert!(text.contains(words), "{words} is not in:\n{text}");
    }
    let perfetto: serde_json::Value = serde_json::from_str(&runtime.trace().perfetto()?)?;
    assert!(perfetto.to_string().contains("Echo<String>"));
    Ok(())
}

#[test]
fn describing_a_message_may_change_it() -> Outcome {
    struct Restless(RefCell<String>);
    impl fmt::Debug for Restless {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&self.0.replace("after".into()))
        }
    }

    let ((runtime, system), (seen, words)) = (stepped()?, Seen::pair());
    runtime.start_trace(100)?;
    runtime.describe::<Restless>()?;
    let actor = system.spawn(from_fn(move |_, Restless(word)| {
        seen.add(word.into_inner())
    }))?;
    actor.tell(Restless(String::from("before").into()))?;
    runtime.drain()?;
    assert_eq!(words.take(), ["after"]);
    Ok(())
}

#[test]
fn the_hook_sees_each_event_with_its_sender_and_time() -> Outcome {
    let ((runtime, system), (seen, events)) = (stepped()?, Seen::pair());
    let sink = system.spawn_with(from_fn(|_, _: u8| Ok(())), "sink")?;
    runtime.on_event(move |it| seen.add((it.kind, it.path.clone(), it.sender, it.time)))?;
    let source = from_async_fn(async move |ctx, ()| {
        ctx.runtime().sleep(SECOND).await?;
        Ok(sink.tell(1)?)
    });
    let source = system.spawn_with(source, "source")?;
    source.tell(())?;
    runtime.run()?;
    let expected = [
        (
            EventKind::Start,
            "/user/source".to_owned(),
            None,
            Duration::ZERO,
        ),
        (
            EventKind::Message("()"),
            "/user/source".into(),
            None,
            Duration::ZERO,
        ),
        (EventKind::Resume, "/user/source".into(), None, SECOND),
        (
            EventKind::Message("u8"),
            "/user/sink".into(),
            Some(source.erase()),
            SECOND,
        ),
    ];
    assert_eq!(events.take(), expected);
    Ok(())
}

#[test]
fn a_snapshot_and_the_metrics_show_what_waits() -> Outcome {
    let (runtime, system) = stepped()?;
    let sleeper = from_async_fn(async |ctx, ()| Ok(ctx.runtime().sleep(SECOND).await?));
    let sleeper = system.spawn_with(sleeper, "a \"sleeper\"")?;
    (0..3).try_for_each(|_| sleeper.tell(()))?;
    runtime.drain()?;
    let snapshot = runtime.snapshot()?;
    assert!(snapshot.to_string().contains("a \"sleeper\""));
    assert!(runtime.metrics()?.contains("\nactium_actors 1\n"));
    #[cfg(feature = "json")]
    {
        let entry = &snapshot.entries()[0];
        assert_eq!(
            (&*entry.name, &*entry.state, entry.mailbox),
            ("a \"sleeper\"", "suspended", 2)
        );
        assert!(entry.waits_for.as_ref().unwrap().contains("sleep"));
    }
    Ok(())
}

#[test]
fn a_handler_that_blocks_is_named_in_a_warning() -> Outcome {
    logging::capture();
    let runtime = FiberRuntime::new()?;
    let system = ActorSystem::new("test", &runtime)?;
    runtime.warn_when_slow(Duration::from_millis(1))?;
    let blocker = from_fn(|_, duration| {
        std::thread::sleep(duration);
        Ok(())
    });
    system
        .spawn_with(blocker, "blocker")?
        .tell(Duration::from_millis(5))?;
    runtime.run()?;
    assert!(
        logging::LINES
            .take()
            .iter()
            .any(|(_, line)| line.contains("/user/blocker blocked"))
    );
    Ok(())
}
