//! The operations that need no actor.

use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use actium::{ActorRef, DeadLetter, Deferred, Future, Reason, Result, StepRuntime};
use futures_util::FutureExt;

use crate::stage::{Named, Run, Word, cause};

/// An operation's result, if it has one.
pub type Said = Result<Option<String>>;

pub fn say(result: impl ToString) -> Said {
    Ok(Some(result.to_string()))
}

pub fn timeout(word: &str) -> Option<Duration> {
    (word != "never").then(|| Duration::from_millis(word.parse().unwrap()))
}

pub fn time(word: &str) -> Duration {
    timeout(word).unwrap_or(Duration::MAX)
}

fn new_year() -> SystemTime {
    UNIX_EPOCH + Duration::from_secs(1_767_225_600)
}

fn read_letter(letter: &DeadLetter) -> (&'static str, &'static str) {
    let reason = match letter.reason {
        Reason::Stopped => "stopped",
        Reason::Overflow => "overflow",
        Reason::Unhandled => "unhandled",
        Reason::LateReply => "late_reply",
        _ => "unreachable",
    };
    (letter.message::<Word>().expect("a word").0, reason)
}

fn say_list(count: u64, pairs: impl Iterator<Item = (impl ToString, impl ToString)>) -> Said {
    say(pairs.fold(count.to_string(), |list, (left, right)| {
        format!("{list} {}:{}", left.to_string(), right.to_string())
    }))
}

impl Run<'_> {
    pub fn actor(&self, label: &str) -> ActorRef<Word> {
        self.stage.state.borrow().actors[label]
    }

    fn future(&self, name: &str) -> Rc<RefCell<Future<Word>>> {
        match &self.stage.state.borrow().named[name] {
            Named::Future(future) => future.clone(),
            Named::Deferred(deferred) => Rc::new(deferred.future().into()),
            Named::Timer(_) => panic!("{name} is a timer"),
        }
    }

    fn deferred(&self, name: &str) -> Deferred<Word> {
        match &self.stage.state.borrow().named[name] {
            Named::Deferred(deferred) => deferred.clone(),
            _ => panic!("{name} is no deferred"),
        }
    }

    fn keep(&self, name: &'static str, future: Future<Word>) {
        self.stage.name(name, Named::Future(Rc::new(future.into())));
    }

    fn step(&self) -> StepRuntime {
        self.stage
            .state
            .borrow()
            .step
            .clone()
            .expect("the step runtime")
    }

    // The borrows are shared, and only a poll, which does not wait, borrows a future mutably.
    #[allow(clippy::await_holding_refcell_ref)]
    pub async fn perform(&self, words: &[&'static str]) -> Said {
        let runtime = self.stage.runtime;
        match *words {
            ["sleep", duration] => runtime.sleep(time(duration)).await?,
            ["yield"] => runtime.yield_now().await?,
            ["send", to, word] => self.actor(to).send(Word(word)).await?,
            ["await", name] => {
                let future = self.future(name);
                return say(poll_fn(|cx| future.borrow_mut().poll_unpin(cx)).await?.0);
            }
            ["await_within", limit, name] => {
                return say(self.future(name).borrow().within(time(limit)).await?.0);
            }
            [verb @ ("await_all" | "await_first"), ref names @ ..] => {
                let futures: Vec<_> = names.iter().map(|name| self.future(name)).collect();
                let futures: Vec<_> = futures.iter().map(|future| future.borrow()).collect();
                let futures = futures.iter().map(|future| &**future);
                let values = match verb {
                    "await_all" => actium::all::<Word>(futures).await?,
                    _ => vec![actium::first(futures).await?.1],
                };
                return say(values
                    .iter()
                    .map(|word| word.0)
                    .collect::<Vec<_>>()
                    .join(" "));
            }
            _ => return self.perform_mail(words),
        }
        Ok(None)
    }

    fn perform_mail(&self, words: &[&'static str]) -> Said {
        let system = self.stage.system;
        match *words {
            ["log", ref text @ ..] => self.log(&text.join(" ")),
            ["spawn", label, ref settings @ ..] => self.spawn(label, settings)?,
            ["stop", label] => system.stop(self.actor(label))?,
            ["stop_after_drain", label] => system.stop_after_drain(self.actor(label))?,
            ["tell", to, word] => self.actor(to).tell(Word(word))?,
            ["try_tell", to, word] => return say(self.actor(to).try_tell(Word(word)).is_ok()),
            ["ask", name, to, word] => self.keep(name, self.actor(to).ask(Word(word))?),
            ["ask", name, to, word, limit] => {
                self.keep(name, self.actor(to).ask_within(Word(word), timeout(limit))?);
            }
            ["answer", word] => self
                .stage
                .state
                .borrow()
                .sender
                .expect("a sender")
                .tell(Word(word))?,
            ["alive", label] => return say(self.actor(label).is_alive()?),
            ["path", label] => return say(self.actor(label).path()?),
            _ => return self.perform_future(words),
        }
        Ok(None)
    }

    fn perform_future(&self, words: &[&'static str]) -> Said {
        let (stage, runtime) = (self.stage.clone(), self.stage.runtime);
        match *words {
            ["task", name] => {
                let task = runtime.spawn(async move {
                    let script = &stage.scenario["scripts"][name];
                    Run::new(&stage, name)
                        .script(name, script, "log ran")
                        .await?;
                    Ok(Word(name))
                });
                self.keep(name, task?);
            }
            ["defer", name] => runtime.defer(move || stage.call(name, None))?,
            ["schedule", name, delay, ref period @ ..] => {
                let call = move || stage.call(name, None);
                let timer = match period.first() {
                    Some(period) => runtime.schedule_repeatedly(time(delay), time(period), call),
                    None => runtime.schedule_once(time(delay), call),
                };
                self.stage.name(name, Named::Timer(timer?));
            }
            ["deferred", name] => stage.name(name, Named::Deferred(runtime.deferred()?)),
            ["resolve", name, word] => self.deferred(name).resolve(Word(word))?,
            ["reject", name, text] => self.deferred(name).reject(text)?,
            ["cancel", name] => {
                match stage.state.borrow().named[name] {
                    Named::Timer(timer) => timer.cancel()?,
                    _ => self.future(name).borrow().cancel()?,
                };
            }
            ["result", name] => {
                let future = self.future(name);
                let future = future.borrow();
                return say(if future.done() {
                    future.result()?.0
                } else {
                    "pending"
                });
            }
            _ => return self.perform_account(words),
        }
        Ok(None)
    }

    fn perform_account(&self, words: &[&'static str]) -> Said {
        let (stage, system) = (self.stage.clone(), self.stage.system);
        match *words {
            ["dead_letters"] => {
                let letters = system.dead_letters();
                return say_list(letters.count()?, letters.recent()?.iter().map(read_letter));
            }
            ["failures"] => {
                let recent = system.failures().recent()?.into_iter();
                return say_list(
                    system.failures().count()?,
                    recent.map(|it| (it.path, cause(&it.error))),
                );
            }
            ["on_dead_letter", name] => {
                system.on_dead_letter(move |letter| stage.call(name, Some(read_letter(letter))))?;
            }
            ["on_failure", name] => {
                system
                    .on_failure(move |it| stage.call(name, Some((&it.path, &cause(&it.error)))))?;
            }
            _ => return self.perform_runtime(words),
        }
        Ok(None)
    }

    fn perform_runtime(&self, words: &[&'static str]) -> Said {
        let runtime = self.stage.runtime;
        match *words {
            ["now"] => {
                return say(runtime
                    .clock()
                    .now()?
                    .duration_since(new_year())
                    .unwrap()
                    .as_millis());
            }
            ["pending"] => return say(runtime.pending_message_count()?),
            ["idle"] => return say(runtime.is_idle()?),
            ["shutdown"] => runtime.shutdown()?,
            ["shutdown", deadline] => runtime.shutdown_within(time(deadline))?,
            ["run"] => runtime.run()?,
            ["run_for", duration] => runtime.run_for(time(duration))?,
            ["serve"] => runtime.serve()?,
            ["step"] => return say(self.step().step()?),
            ["drain"] => self.step().drain().map(drop)?,
            ["drain", limit] => self.step().drain_within(limit.parse().unwrap()).map(drop)?,
            ["advance_time", duration] => self.step().advance_time(time(duration))?,
            ["clock_advance", duration] => self.step().clock().advance(time(duration))?,
            ["clock_set", since] => self.step().clock().set(new_year() + time(since))?,
            ["close"] => self.stage.close()?,
            _ => return self.perform_in_actor(words),
        }
        Ok(None)
    }
}
