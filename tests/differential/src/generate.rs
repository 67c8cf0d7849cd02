//! Seeded programs.
//!
//! An ordered program prints the same however long anything takes, because each of its scenes keeps to one [`Theme`].

use fastrand::Rng;

use crate::{
    forms::{FORMS, Form, Kind, WORDS},
    script::{SCENE_VARIABLES, Scene, Script, Statement},
};

const MAX_DEPTH: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Theme {
    /// Only ticks and microtasks: the body of a listener on `process`.
    Drain,
    /// No timers, so nothing reads the clock.
    Untimed,
    /// Each timer is made due as it is set, and every other callback of the loop takes over a millisecond.
    Paced,
    /// Timers of one delay keep their order whenever they fire.
    SameDelay,
    /// With one thread in the pool, jobs finish in the order in which they were queued.
    FilesInOneThread,
    /// Each file operation starts in the callback of the one before. The loader of ES modules may have started the
    /// pool, so a module cannot choose its size.
    FileChain,
    /// Timers, immediates and files together, with no waiting.
    Racy,
}

impl Theme {
    fn allows(self, kind: Kind) -> bool {
        match kind {
            Kind::Drain | Kind::Await => true,
            Kind::Loop => matches!(self, Self::Untimed | Self::Paced | Self::Racy),
            Kind::Throw => matches!(self, Self::Untimed | Self::Paced),
            Kind::Timer => matches!(self, Self::Paced | Self::Racy),
            Kind::SameDelay => self == Self::SameDelay,
            Kind::File => matches!(self, Self::FilesInOneThread | Self::FileChain | Self::Racy),
        }
    }

    fn weight(self, form: &Form) -> u32 {
        let factor = match form.kind {
            Kind::File if self == Self::Racy => 2,
            Kind::Loop | Kind::Timer if self == Self::Racy => 3,
            Kind::File | Kind::Await => 3,
            Kind::Loop | Kind::Timer | Kind::SameDelay | Kind::Throw => 2,
            Kind::Drain => 1,
        };
        form.weight * factor
    }

    fn delays(self) -> &'static [&'static str] {
        if self == Self::Racy { &["0", "0", "1", "2", "3", "5", "10", "50"] } else { &["0", "1", "1", "2", "3"] }
    }
}

const ENTRIES: [&str; 4] =
    ["setImmediate(scene);", "setTimeout(scene, 5);", "fs.promises.stat('.').then(scene);", "scene();"];

/// Each with its chance in a hundred.
const LISTENERS: [(u32, &Form); 5] = [
    (75, &listener("process.on('uncaughtException', (error, origin) => { log(error.message, origin); $body});")),
    (55, &listener("process.on('unhandledRejection', (error) => { log(error.message); $body});")),
    (40, &listener("process.on('rejectionHandled', () => {$body});")),
    (30, &listener("process.once('beforeExit', (code) => { log(code); $body});")),
    (50, &listener("process.on('exit', (code) => { log(code); $body});")),
];

const fn listener(template: &'static str) -> Form {
    Form { kind: Kind::Drain, weight: 0, template }
}

struct Generator {
    rng: Rng,
    last_id: u32,
    /// How many more statements the current scene may have.
    room: u32,
}

impl Script {
    /// A program whose output does not depend on timing.
    pub fn ordered(seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        let is_module = generator.chance(30);
        let files = if is_module { Theme::FileChain } else { Theme::FilesInOneThread };
        let themes = [Theme::Untimed, Theme::Untimed, Theme::Paced, Theme::Paced, Theme::SameDelay, files];
        let scenes = (0..generator.rng.u32(1..=3)).map(|index| {
            let theme = generator.pick(&themes);
            let room = generator.rng.u32(8..28);
            generator.scene(theme, room, is_module && index == 0)
        });
        let scenes = scenes.collect();
        let setup = if is_module { Vec::new() } else { vec!["process.env.UV_THREADPOOL_SIZE = 1;"] };
        Self { is_module, setup, listeners: generator.listeners(), scenes }
    }

    /// A small program whose output may depend on timing.
    pub fn racy(seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        let is_module = generator.chance(20);
        let room = generator.rng.u32(3..8);
        let scenes = vec![generator.scene(Theme::Racy, room, is_module)];
        Self { is_module, setup: Vec::new(), listeners: Vec::new(), scenes }
    }
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), last_id: 0, room: 0 }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(0..100) < percent
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.u32(0..options.len() as u32) as usize]
    }

    fn scene(&mut self, theme: Theme, room: u32, can_await: bool) -> Scene {
        self.room = room;
        let length = self.rng.u32(3..8);
        Scene { entry: self.pick(&ENTRIES), paced: theme == Theme::Paced, body: self.body(theme, 0, length, can_await) }
    }

    fn listeners(&mut self) -> Vec<Statement> {
        let mut listeners = Vec::new();
        for (percent, form) in LISTENERS {
            self.room = 2;
            if self.chance(percent) {
                listeners.push(self.statement(form, Theme::Drain, MAX_DEPTH - 1));
            }
        }
        listeners
    }

    fn body(&mut self, mut theme: Theme, depth: u32, length: u32, can_await: bool) -> Vec<Statement> {
        let length = length.min(self.room);
        self.room -= length;
        let mut body = Vec::new();
        for place in 1..=length {
            let form = self.form(theme, |form| match form.kind {
                Kind::Await => can_await,
                Kind::Throw => place == length,
                // A listener on `process` is outside every scene.
                _ => theme != Theme::Drain || !SCENE_VARIABLES.iter().any(|(word, _)| form.template.contains(word)),
            });
            let is_file = form.kind == Kind::File;
            let inner = if theme == Theme::FileChain && !is_file { Theme::Drain } else { theme };
            body.push(self.statement(form, inner, depth));
            if theme == Theme::FileChain && is_file {
                theme = Theme::Drain;
            }
        }
        body
    }

    fn form(&mut self, theme: Theme, fits: impl Fn(&Form) -> bool) -> &'static Form {
        let forms: Vec<_> = FORMS.iter().filter(|form| theme.allows(form.kind) && fits(form)).collect();
        let mut ticket = self.rng.u32(0..forms.iter().map(|form| theme.weight(form)).sum());
        let drawn = forms.into_iter().find(|form| {
            let won = ticket < theme.weight(form);
            ticket = ticket.saturating_sub(theme.weight(form));
            won
        });
        drawn.expect("the ticket is below the sum of the weights")
    }

    fn statement(&mut self, form: &'static Form, theme: Theme, depth: u32) -> Statement {
        self.last_id += 1;
        let id = self.last_id;
        let text = self.fill(form.template, theme).replace("$id", &id.to_string());
        let length = if form.has_body() && depth < MAX_DEPTH { self.rng.u32(0..4) } else { 0 };
        Statement { form, id, text, body: self.body(theme, depth + 1, length, form.is_async()) }
    }

    fn fill(&mut self, template: &str, theme: Theme) -> String {
        let mut text = template.to_owned();
        while let Some((before, rest)) = text.split_once('‹') {
            let (options, after) = rest.split_once('›').expect("every choice in a template is closed");
            text = [before, self.pick(&options.split('|').collect::<Vec<_>>()), after].concat();
        }
        for &(word, options) in WORDS.iter().chain(&[("$delay", theme.delays())]) {
            while text.contains(word) {
                text = text.replacen(word, self.pick(options), 1);
            }
        }
        text
    }
}
