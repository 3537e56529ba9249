use actium::{ErrorKind, from_async_fn, from_fn, testing};

use crate::{Echo, Outcome, SECOND};

#[test]
fn a_probe_expects_messages_and_silence_under_virtual_time() -> Outcome {
    testing::run(|runtime, system| {
        let probe = system.probe_named::<String>("output")?;
        let output = probe.actor();
        runtime.schedule_repeatedly(SECOND * 10, SECOND * 10, move || {
            Ok(output.tell("late".into())?)
        })?;
        probe.expect_silence(SECOND * 5)?;
        assert_eq!(
            probe.expect_message(SECOND).unwrap_err().kind(),
            ErrorKind::Timeout
        );
        assert_eq!(probe.expect_message(SECOND * 60)?, "late");
        assert_eq!(runtime.clock().elapsed()?, SECOND * 10);
        let error = probe.expect_silence(SECOND * 60).unwrap_err();
        assert_eq!(
            error.to_string(),
            "ActorRef(/user/output) expected silence, and got \"late\""
        );
        Ok(())
    })
}

#[test]
fn a_test_answers_what_its_probe_was_asked() -> Outcome {
    testing::run(|_, system| {
        let (service, output) = (system.probe::<Echo<u8>>()?, system.probe()?);
        let (to_service, to_output) = (service.actor(), output.actor());
        let client =
            from_async_fn(async move |_, ()| Ok(to_output.tell(to_service.ask(Echo(1))?.await?)?));
        system.spawn(client)?.tell(())?;
        let (Echo(number), sender) = service.expect_request(SECOND)?;
        sender.tell(number + 1)?;
        assert_eq!(output.expect_message(SECOND)?, 2);
        Ok(())
    })
}

#[test]
fn a_probe_refuses_a_message_of_another_type() -> Outcome {
    testing::run(|_, system| {
        let probe = system.probe::<u8>()?;
        probe.actor().erase().typed().tell(String::from("one"))?;
        assert_eq!(
            probe.expect_message(SECOND).unwrap_err().kind(),
            ErrorKind::WrongType
        );
        Ok(())
    })
}

#[test]
fn the_kit_fails_on_an_unexpected_failure_and_on_an_overflow() {
    let failed = testing::run(|runtime, system| {
        system
            .spawn(from_fn(|_, ()| Err("broken".into())))?
            .tell(())?;
        Ok(runtime.drain().map(drop)?)
    });
    assert!(failed.unwrap_err().to_string().contains("broken"));
    let flooded = testing::run(|_, system| {
        let sink = system.spawn(from_fn(|_, _| Ok(())))?;
        Ok((0..=1_000).try_for_each(|number| sink.tell(number))?)
    });
    assert!(flooded.unwrap_err().to_string().contains("is full"));
}
