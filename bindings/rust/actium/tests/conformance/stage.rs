//! The state of one scenario, and the running of its scripts.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Mutex;

use actium::{
    ActorRef, ActorSystem, AnyRef, Deferred, Error, ErrorKind, Future, Outcome, Request, Runtime,
    Sender, StepRuntime, SystemHandle, Timer,
};
use futures_util::FutureExt;
use serde_json::Value;

use crate::actor::Turn;

/// A message or a reply. It is `Copy`, so that dead letters can be read again and again.
#[derive(Clone, Copy)]
pub struct Word(pub &'static str);

impl Request for Word {
    type Reply = Word;
}

pub fn intern(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap();
    let text = texts
        .get(text)
        .copied()
        .unwrap_or_else(|| text.to_owned().leak());
    texts.insert(text);
    text
}

pub enum Named {
    Future(Rc<RefCell<Future<Word>>>),
    Deferred(Deferred<Word>),
    Timer(Timer),
}

#[derive(Default)]
pub struct State {
    pub system: Option<ActorSystem>,
    pub step: Option<StepRuntime>,
    pub actors: HashMap<&'static str, ActorRef<Word>>,
    pub labels: HashMap<AnyRef, &'static str>,
    pub named: HashMap<&'static str, Named>,
    /// Those whose name has been given to another.
    pub renamed: Vec<Named>,
    pub sender: Option<Sender<Word>>,
    runs: HashMap<(&'static str, &'static str), usize>,
    trace: Vec<String>,
}

pub struct Stage {
    pub scenario: &'static Value,
    pub runtime: Runtime,
    pub system: SystemHandle,
    pub state: RefCell<State>,
}

/// One run of a script.
pub struct Run<'a> {
    pub stage: &'a Rc<Stage>,
    pub own: &'static str,
    pub message: &'a str,
    pub detail: &'a str,
    pub turn: Option<Turn<'a>>,
}

impl Stage {
    /// Plays `main` on a system of its own, closes that, and gives the trace.
    pub fn play(
        scenario: &'static Value,
        runtime: Runtime,
        step: Option<StepRuntime>,
    ) -> Outcome<Vec<String>> {
        let system = ActorSystem::new("conformance", &runtime)?;
        let stage = Self::new(scenario, system.handle(), step);
        stage.state.borrow_mut().system = Some(system);
        let trace = stage.play_main()?;
        stage.close()?;
        Ok(trace)
    }

    pub fn new(
        scenario: &'static Value,
        system: SystemHandle,
        step: Option<StepRuntime>,
    ) -> Rc<Self> {
        let (runtime, state) = (
            system.runtime(),
            RefCell::new(State {
                step,
                ..State::default()
            }),
        );
        Rc::new(Self {
            scenario,
            runtime,
            system,
            state,
        })
    }

    pub fn play_main(self: &Rc<Self>) -> Outcome<Vec<String>> {
        let main = Run::new(self, "main").script("main", &self.scenario["main"], "log ran");
        main.now_or_never().ok_or("main waited")??;
        // The runtime's callbacks hold the stage, so the stage must let go of the runtime.
        let mut state = self.state.borrow_mut();
        state.step = None;
        Ok(state.trace.clone())
    }

    pub fn close(&self) -> Result<(), Error> {
        let system = self.state.borrow_mut().system.take();
        system.map_or(Ok(()), ActorSystem::close)
    }

    pub fn label(&self, actor: AnyRef) -> &'static str {
        self.state.borrow().labels[&actor]
    }

    pub fn name(&self, name: &'static str, named: Named) {
        let state = &mut *self.state.borrow_mut();
        state.renamed.extend(state.named.insert(name, named));
    }

    /// Runs a script that does not wait: a timer's, a deferred callback's or an observer's.
    pub fn call(self: &Rc<Self>, name: &'static str, seen: Option<(&str, &str)>) -> Outcome {
        let (message, detail) = seen.unwrap_or_default();
        let fallback = seen.map_or("log ran", |_| "log saw $message $detail");
        let run = Run {
            message,
            detail,
            ..Run::new(self, name)
        };
        let script = run.script(name, &self.scenario["scripts"][name], fallback);
        script.now_or_never().expect("only actors and tasks wait")
    }
}

/// Adds `cancelled` to the trace unless it is forgotten.
struct CleanUp<'a>(&'a Run<'a>);

impl Drop for CleanUp<'_> {
    fn drop(&mut self) {
        self.0.log("cancelled");
    }
}

impl<'a> Run<'a> {
    pub fn new(stage: &'a Rc<Stage>, own: &'static str) -> Self {
        Self {
            stage,
            own,
            message: "",
            detail: "",
            turn: None,
        }
    }

    pub fn log(&self, line: &str) {
        self.stage
            .state
            .borrow_mut()
            .trace
            .push(format!("{}: {line}", self.own));
    }

    pub async fn script(self, key: &'static str, script: &Value, fallback: &str) -> Outcome {
        let number = {
            let runs = &mut self.stage.state.borrow_mut().runs;
            *runs
                .entry((self.own, key))
                .and_modify(|runs| *runs += 1)
                .or_insert(1)
        };
        let lines: Vec<&str> = match script.as_array() {
            Some(lines) => lines.iter().filter_map(Value::as_str).collect(),
            None => fallback.lines().collect(),
        };
        for line in lines {
            let line = (line
                .replace("$self", self.own)
                .replace("$message", self.message))
            .replace("$detail", self.detail);
            let words: Vec<_> = intern(&line).split(' ').collect();
            let clean_up = CleanUp(&self);
            let outcome = self.line(&words, number).await;
            std::mem::forget(clean_up);
            outcome?;
        }
        Ok(())
    }

    async fn line(&self, mut words: &[&'static str], number: usize) -> Outcome {
        let mut times = 1;
        while let [prefix @ ("repeat" | "at"), count, rest @ ..] = words {
            let count: usize = count.parse()?;
            times *= if *prefix == "at" {
                usize::from(count == number)
            } else {
                count
            };
            words = rest;
        }
        for _ in 0..times {
            let result = match words {
                ["fail", text] => return Err((*text).into()),
                _ => self
                    .perform(words)
                    .await
                    .unwrap_or_else(|error| Some(describe(&error))),
            };
            if let Some(result) = result {
                self.log(&format!("{} -> {result}", words.join(" ")));
            }
        }
        Ok(())
    }
}

pub fn cause(error: &Error) -> String {
    error.cause().expect("the user's error").to_string()
}

fn describe(error: &Error) -> String {
    match error.kind() {
        ErrorKind::ActorFailed => return format!("actor_failed {}", cause(error)),
        ErrorKind::Failed => return format!("user_error {}", cause(error)),
        ErrorKind::MailboxFull => "mailbox_full",
        ErrorKind::Timeout => "timeout",
        ErrorKind::ActorStopped => "actor_stopped",
        ErrorKind::Unhandled => "unhandled",
        ErrorKind::Deadlock => "deadlock",
        ErrorKind::InvalidName => "invalid_name",
        ErrorKind::NameTaken => "name_taken",
        ErrorKind::InvalidArgument => "invalid_argument",
        ErrorKind::Cancelled => "cancelled",
        _ => "error",
    }
    .into()
}
