use std::time::{Duration, UNIX_EPOCH};

use actium::{
    AsyncActor, Context, ErrorKind, Mailbox, Options, Outcome, Signal, from_async_fn, from_fn,
};

use crate::{OnDrop, SECOND, Seen, on_drop, stepped, supervised};

#[test]
fn a_closure_restarts_with_a_fresh_clone_of_its_state() -> Outcome {
    let ((runtime, system), (seen, totals)) = (stepped()?, Seen::pair());
    let mut total = 0_u8;
    let adder = from_fn(move |_, amount| {
        total = total.checked_add(amount).ok_or("overflow")?;
        seen.add(total)
    });
    let adder = system.spawn_with(adder, supervised())?;
    [1, 2, 255, 4]
        .into_iter()
        .try_for_each(|amount| adder.tell(amount))?;
    runtime.drain()?;
    assert_eq!(totals.take(), [1, 3, 4]);
    Ok(())
}

#[test]
fn a_closure_gets_signals_as_messages() -> Outcome {
    let ((runtime, system), (seen, signals)) = (stepped()?, Seen::pair());
    let parent = from_fn(move |ctx, message: Option<Signal>| {
        if let Some(signal) = message {
            return seen.add(signal);
        }
        let fragile = Options::new().supervision(actium::Supervision::default().max_restarts(0));
        let child = ctx.spawn_with(from_fn(|_, ()| Err("broken".into())), fragile)?;
        ctx.watch(child)?;
        ctx.set_receive_timeout(SECOND)?;
        Ok(child.tell(())?)
    });
    system.spawn(parent.with_signals())?.tell(None)?;
    runtime.run()?;
    let [
        Signal::ChildFailed(failed, error),
        Signal::Terminated(dead),
        Signal::ReceiveTimeout,
    ] = &signals.take()[..]
    else {
        panic!("other signals came");
    };
    assert_eq!((failed, error.to_string()), (dead, "broken".into()));
    Ok(())
}

struct Tidy(Seen<&'static str>, #[allow(dead_code)] OnDrop);

impl AsyncActor for Tidy {
    type Message = ();

    async fn receive(&mut self, _: &Context<()>, (): ()) -> Outcome {
        Err("broken".into())
    }

    async fn on_stop(&mut self, ctx: &Context<()>) -> Outcome {
        ctx.runtime().sleep(SECOND).await?;
        self.0.add("tidied")
    }
}

#[test]
fn an_instance_is_dropped_after_its_stop_hook_has_waited_and_before_the_next_is_made() -> Outcome {
    let ((runtime, system), (seen, events)) = (stepped()?, Seen::pair());
    let make = move || {
        let dropped = seen.clone();
        seen.add("made").unwrap();
        Tidy(
            seen.clone(),
            on_drop(move || dropped.add("dropped").unwrap()),
        )
    };
    let actor = system.spawn_with(make, supervised())?;
    actor.tell(())?;
    runtime.run()?;
    assert_eq!(events.take(), ["made", "tidied", "dropped", "made"]);
    system.stop(actor)?;
    runtime.run()?;
    assert_eq!(events.take(), ["tidied", "dropped"]);
    Ok(())
}

#[test]
fn a_handler_that_replaces_itself_lives_until_it_ends() -> Outcome {
    let ((runtime, system), (seen, words)) = (stepped()?, Seen::pair());
    let actor = system.spawn(from_fn(move |ctx, ()| {
        let (seen, word) = (seen.clone(), String::from("still here"));
        Ok(ctx.r#become(from_async_fn(async move |ctx, ()| {
            ctx.r#become(from_fn(|_, ()| Ok(())))?;
            ctx.runtime().sleep(SECOND).await?;
            seen.add(word.clone())
        }))?)
    }))?;
    (0..3).try_for_each(|_| actor.tell(()))?;
    runtime.run()?;
    assert_eq!(words.take(), ["still here"]);
    Ok(())
}

#[test]
fn a_future_with_a_large_alignment_gets_it() -> Outcome {
    #[repr(align(256))]
    struct Aligned(#[allow(dead_code)] u8);

    let ((runtime, system), (seen, offsets)) = (stepped()?, Seen::pair());
    let actor = system.spawn(from_async_fn(async move |ctx, ()| {
        let local = Aligned(0);
        ctx.runtime().yield_now().await?;
        seen.add(std::hint::black_box(&raw const local).addr() % 256)
    }))?;
    (0..3).try_for_each(|_| actor.tell(()))?;
    runtime.drain()?;
    assert_eq!(offsets.take(), [0; 3]);
    Ok(())
}

#[test]
fn a_zero_where_it_makes_no_sense_is_an_error_and_not_the_default() -> Outcome {
    let (runtime, system) = stepped()?;
    let no_room = Options::new().mailbox(Mailbox::bounded(0));
    let errors = [
        system
            .spawn_with(from_fn(|_, ()| Ok(())), no_room)
            .unwrap_err(),
        runtime.drain_within(0).unwrap_err(),
        runtime
            .schedule_repeatedly(SECOND, Duration::ZERO, || Ok(()))
            .unwrap_err(),
    ];
    assert_eq!(
        errors.map(|error| error.kind()),
        [ErrorKind::InvalidArgument; 3]
    );
    Ok(())
}

#[test]
fn the_date_may_be_before_1970_but_not_out_of_range() -> Outcome {
    let (runtime, _system) = stepped()?;
    runtime.clock().set(UNIX_EPOCH - SECOND)?;
    assert_eq!(runtime.clock().now()?, UNIX_EPOCH - SECOND);
    let far = runtime
        .clock()
        .set(UNIX_EPOCH + Duration::from_secs(1 << 40));
    assert_eq!(far.unwrap_err().kind(), ErrorKind::InvalidArgument);
    Ok(())
}
