//! The actor that runs a behaviour's scripts, and the operations that need one.

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use actium::{
    AsyncActor, Context, Directive, Mailbox, Options, Outcome, Overflow, Result, Scope, Signal,
    Supervision,
};

use crate::operation::{Said, say, time, timeout};
use crate::stage::{Run, Stage, Word, cause, intern};

#[derive(Clone)]
pub struct Scripted {
    stage: Rc<Stage>,
    label: &'static str,
    behavior: &'static str,
    /// Shared with the handlers that this instance becomes.
    count: Rc<Cell<usize>>,
}

#[derive(Clone, Copy)]
pub struct Turn<'a> {
    actor: &'a Scripted,
    ctx: &'a Context<Word>,
}

impl Scripted {
    async fn run(
        &self,
        ctx: &Context<Word>,
        key: &'static str,
        seen: [&str; 2],
        fallback: &str,
    ) -> Outcome {
        let ([message, detail], turn) = (seen, Some(Turn { actor: self, ctx }));
        let run = Run {
            message,
            detail,
            turn,
            ..Run::new(&self.stage, self.label)
        };
        run.script(
            key,
            &self.stage.scenario["behaviors"][self.behavior][key],
            fallback,
        )
        .await
    }
}

impl AsyncActor for Scripted {
    type Message = Word;

    async fn receive(&mut self, ctx: &Context<Word>, Word(word): Word) -> Outcome {
        self.count.set(self.count.get() + 1);
        let scripts = &self.stage.scenario["behaviors"][self.behavior];
        let key = if scripts[word].is_null() { "*" } else { word };
        self.run(ctx, key, [word, ""], "log got $message").await
    }

    async fn on_start(&mut self, ctx: &Context<Word>) -> Outcome {
        {
            let mut state = self.stage.state.borrow_mut();
            state.actors.insert(self.label, ctx.self_ref());
            state.labels.insert(ctx.self_ref().erase(), self.label);
        }
        self.run(ctx, "@start", ["", ""], "").await
    }

    async fn on_signal(&mut self, ctx: &Context<Word>, signal: Signal) -> Outcome {
        let (key, actor, detail, fallback) = match signal {
            Signal::PreRestart(_) => ("@pre_restart", None, None, ""),
            Signal::Terminated(dead) => {
                ("@terminated", Some(dead), None, "log terminated $message")
            }
            Signal::ChildFailed(child, error) => (
                "@child_failed",
                Some(child),
                Some(cause(&error)),
                "log child_failed $message $detail",
            ),
            _ => ("@receive_timeout", None, None, "log receive_timeout"),
        };
        let label = actor.map_or("", |actor| self.stage.label(actor));
        self.run(ctx, key, [label, &detail.unwrap_or_default()], fallback)
            .await
    }

    async fn on_stop(&mut self, ctx: &Context<Word>) -> Outcome {
        self.run(ctx, "@stop", ["", ""], "").await
    }
}

impl Run<'_> {
    pub fn spawn(&self, label: &'static str, settings: &[&'static str]) -> Result<()> {
        let settings: HashMap<_, _> = settings
            .iter()
            .filter_map(|it| it.split_once('='))
            .collect();
        let (stage, behavior) = (
            self.stage.clone(),
            *settings.get("behavior").unwrap_or(&label),
        );
        let make = move || Scripted {
            stage: stage.clone(),
            label,
            behavior,
            count: Rc::default(),
        };
        let options = options(label, &settings);
        match self.turn {
            Some(turn) => turn.ctx.spawn_with(make, options).map(drop),
            None => self.stage.system.spawn_with(make, options).map(drop),
        }
    }

    pub fn perform_in_actor(&self, words: &[&'static str]) -> Said {
        let Some(Turn { actor, ctx }) = self.turn else {
            panic!("unknown operation outside an actor: {words:?}")
        };
        let label = |actor| self.stage.label(actor);
        match *words {
            ["reply", word] => ctx.reply(Word(word))?,
            ["forward", to, word] => ctx.forward(self.actor(to), Word(word))?,
            ["sender"] => {
                let sender = ctx.sender()?;
                self.stage.state.borrow_mut().sender = sender;
                return say(sender.map_or("none", |it| it.actor().map_or("ask", label)));
            }
            ["parent"] => return say(ctx.parent()?.map_or("none", label)),
            ["children"] => {
                let children: Vec<_> = ctx.children()?.into_iter().map(label).collect();
                return if children.is_empty() {
                    say("none")
                } else {
                    say(children.join(" "))
                };
            }
            ["count"] => return say(actor.count.get()),
            ["become", behavior] => ctx.r#become(Scripted {
                behavior,
                ..actor.clone()
            })?,
            ["stash"] => ctx.stash(Word(intern(self.message)))?,
            ["unstash_all"] => ctx.unstash_all()?,
            ["unhandled"] => ctx.unhandled(Word(intern(self.message)))?,
            ["watch", target] => ctx.watch(self.actor(target))?,
            ["unwatch", target] => ctx.unwatch(self.actor(target))?,
            ["start_timer", key, word, delay] => ctx.start_timer(key, Word(word), time(delay))?,
            ["start_timer", key, word, first, period] => {
                ctx.start_repeating_timer(key, Word(word), time(first), time(period))?;
            }
            ["cancel_timer", key] => ctx.cancel_timer(key)?,
            ["set_receive_timeout", silence] => ctx.set_receive_timeout(timeout(silence))?,
            _ => panic!("unknown operation: {words:?}"),
        }
        Ok(None)
    }
}

fn options(label: &'static str, settings: &HashMap<&str, &'static str>) -> Options<'static> {
    let options = match settings.contains_key("unnamed") {
        true => Options::new(),
        false => Options::named(settings.get("name").unwrap_or(&label)),
    };
    let mailbox = match settings.get("capacity") {
        None => Mailbox::default(),
        Some(&"unbounded") => Mailbox::UNBOUNDED,
        Some(capacity) => Mailbox::bounded(capacity.parse().unwrap()),
    };
    let options = options.mailbox(mailbox.overflow(match settings.get("overflow") {
        Some(&"drop_newest") => Overflow::DropNewest,
        Some(&"drop_oldest") => Overflow::DropOldest,
        _ => Overflow::Fail,
    }));
    supervision(settings)
        .into_iter()
        .fold(options, Options::supervision)
}

fn supervision(settings: &HashMap<&str, &'static str>) -> Option<Supervision> {
    let mut supervision = settings.get("directive").map(|&name| match name {
        "decide" => Supervision::decide(|error| directive(&cause(error))),
        _ => Supervision::new(directive(name)),
    });
    for (&key, &value) in settings {
        let so_far = supervision.clone().unwrap_or_default();
        supervision = Some(match (key, value) {
            ("max_restarts", _) => so_far.max_restarts(value.parse().unwrap()),
            ("within", _) => so_far.within(time(value)),
            ("backoff", _) => so_far.backoff(time(value)),
            ("max_backoff", _) => so_far.max_backoff(time(value)),
            ("scope", "one") => so_far.scope(Scope::One),
            ("scope", "all") => so_far.scope(Scope::All),
            ("scope", "rest") => so_far.scope(Scope::Rest),
            _ => continue,
        });
    }
    supervision
}

fn directive(name: &str) -> Directive {
    match name {
        "restart" => Directive::Restart,
        "resume" => Directive::Resume,
        "stop" => Directive::Stop,
        "escalate" => Directive::Escalate,
        _ => panic!("unknown directive: {name}"),
    }
}
