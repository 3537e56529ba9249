use std::fmt::Debug;
use std::rc::Rc;
use std::sync::Arc;

use actium::{ErrorKind, Mailbox, Options, Outcome, Overflow, Reason, Request, from_fn};

use crate::{Echo, SECOND, Seen, echo, stepped};

fn survives<T: Clone + Debug + PartialEq + Send + 'static>(value: T) -> Outcome {
    let (runtime, system) = stepped()?;
    let echo = echo(&system)?;
    let answer = echo.ask(Echo(value.clone()))?;
    runtime.drain()?;
    assert_eq!(answer.result()?, value);

    system.stop(echo)?;
    echo.tell(Echo(value.clone()))?;
    let letter = &system.dead_letters().recent()?[0];
    assert_eq!(letter.take::<Echo<T>>().unwrap().0, value);
    assert!(
        system.dead_letters().recent()?[0]
            .take::<Echo<T>>()
            .is_none()
    );
    Ok(())
}

#[test]
fn values_of_every_size_and_alignment_arrive_whole() -> Outcome {
    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(64))]
    struct Aligned(u8);

    survives(())?;
    survives((1_u8, 2_u32))?;
    survives(-1_i64)?;
    survives([3_u8; 9])?;
    survives(u128::MAX - 1)?;
    survives([u128::MAX, 5])?;
    survives([4_u8; 33])?;
    survives(Aligned(5))?;
    survives(Box::new(6))?;
    survives((7_u64, String::from("seven")))?;
    survives([(); 3].map(|()| String::from("boxed")))
}

#[test]
fn a_message_is_dropped_once_whatever_becomes_of_it() -> Outcome {
    let ((runtime, system), held) = (stepped()?, Rc::new(()));
    for overflow in [Overflow::Fail, Overflow::DropNewest, Overflow::DropOldest] {
        let handler = from_fn(|ctx, message: (u8, Rc<()>)| match message.0 % 4 {
            0 => Ok(ctx.stash(message)?),
            1 => Ok(ctx.unhandled(message)?),
            2 => Ok(ctx.forward(ctx.self_ref(), (3, message.1))?),
            _ => Ok(()),
        });
        let options = Options::new().mailbox(Mailbox::bounded(150).overflow(overflow));
        let actor = system.spawn_with(handler, options)?;
        let accepted = (0..=255).filter(|&number| actor.try_tell((number, held.clone())).is_ok());
        assert!(accepted.count() >= 150);
        actor.send((3, held.clone())).cancel()?;
        runtime.drain()?;
        system.stop(actor)?;
    }
    assert_eq!(
        Rc::strong_count(&held),
        1 + system.dead_letters().recent()?.len()
    );
    drop((system, runtime));
    assert_eq!(Rc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn a_full_mailbox_gives_the_message_back() -> Outcome {
    let (_runtime, system) = stepped()?;
    let options = Options::named("orders").mailbox(Mailbox::bounded(1));
    let actor = system.spawn_with(from_fn(|_, _: String| Ok(())), options)?;
    actor.tell("first".into())?;
    let refused = actor.tell("second".into()).unwrap_err();
    assert!(
        refused.to_string().contains("/user/orders is full"),
        "{refused}"
    );
    assert_eq!(actor.try_tell(refused.message), Err("second".into()));
    Ok(())
}

#[test]
fn a_message_of_the_wrong_type_is_a_dead_letter() -> Outcome {
    let ((runtime, system), (seen, numbers)) = (stepped()?, Seen::pair());
    let actor = system.spawn(from_fn(move |_, number: u64| seen.add(number)))?;
    actor.erase().typed().tell(String::from("seven"))?;
    actor.erase().typed().tell(7_u64)?;
    runtime.drain()?;
    assert_eq!(numbers.take(), [7]);
    let letter = &system.dead_letters().recent()?[0];
    assert_eq!(
        (letter.reason, letter.recipient),
        (Reason::Unhandled, Some(actor.erase()))
    );
    assert_eq!(
        (letter.take::<u64>(), letter.take()),
        (None, Some(String::from("seven")))
    );
    Ok(())
}

#[test]
fn an_answer_of_the_wrong_type_is_an_error_and_is_dropped() -> Outcome {
    struct Count;
    impl Request for Count {
        type Reply = u64;
    }

    let ((runtime, system), held) = (stepped()?, Arc::new(()));
    let (echo, copy) = (echo(&system)?, held.clone());
    let front = system.spawn(from_fn(move |ctx, Count| {
        Ok(ctx.forward(echo, Echo(copy.clone()))?)
    }))?;
    let answer = front.ask(Count)?;
    runtime.drain()?;
    let error = answer.result().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongType);
    assert!(
        error
            .to_string()
            .ends_with("Arc<()> came where u64 was expected"),
        "{error}"
    );
    system.stop(front)?;
    assert_eq!(Arc::strong_count(&held), 1);
    Ok(())
}

#[test]
fn each_tick_of_a_repeating_timer_is_a_clone_that_can_be_stashed() -> Outcome {
    let ((runtime, system), (seen, words)) = (stepped()?, Seen::pair());
    let mut is_open = false;
    let actor = system.spawn(from_fn(move |ctx, word: String| match &*word {
        "start" => Ok(ctx.start_repeating_timer("clock", "tick".into(), SECOND, SECOND)?),
        "open" => {
            is_open = true;
            ctx.cancel_timer("clock")?;
            Ok(ctx.unstash_all()?)
        }
        _ if is_open => seen.add(word),
        _ => Ok(ctx.stash(word)?),
    }))?;
    actor.tell("start".into())?;
    runtime.run_for(SECOND * 2)?;
    actor.tell("open".into())?;
    runtime.run()?;
    assert_eq!(words.take(), ["tick", "tick"]);
    Ok(())
}

#[test]
fn a_dead_letter_keeps_to_its_own_message_as_newer_ones_come() -> Outcome {
    let (_runtime, system) = stepped()?;
    let actor = system.spawn(from_fn(|_, _: [u64; 8]| Ok(())))?;
    system.stop(actor)?;
    (0..2).try_for_each(|number| actor.tell([number; 8]))?;
    let letters = system.dead_letters().recent()?;
    (2..101).try_for_each(|number| actor.tell([number; 8]))?;
    assert_eq!(
        (letters[0].message::<[u64; 8]>(), letters[1].message()),
        (None, Some([1_u64; 8]))
    );
    Ok(())
}

#[test]
fn an_observer_takes_a_message_once_and_no_other() -> Outcome {
    let ((runtime, system), (seen, words)) = (stepped()?, Seen::pair());
    let actor = system.spawn(from_fn(|_, _: String| Ok(())))?;
    system.stop(actor)?;
    actor.tell("earlier".into())?;
    let earlier = system.dead_letters().recent()?;
    system.on_dead_letter(move |letter| {
        [&earlier[0], letter, letter]
            .iter()
            .try_for_each(|it| seen.add(it.take::<String>()))
    })?;
    actor.tell("later".into())?;
    runtime.drain()?;
    assert_eq!(words.take(), [None, Some("later".into()), None]);
    Ok(())
}
