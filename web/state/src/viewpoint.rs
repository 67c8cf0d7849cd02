//! What the sender of a link was looking at, beyond the program and the step. `docs/link-format.md` lists the options.

use hexloop_trace::{
    ModuleKind, StepId,
    link::{decode_value, encode_value, module_named},
};

use crate::{Dialog, Move, Pane, State, Variant, WatchedName};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Viewpoint {
    /// The rows of output whose order is explained.
    pub why: Vec<usize>,
    /// A side whose module is `Detect` takes that of the run.
    pub compare: Option<[Variant; 2]>,
    /// Whether the run is the one that a story tells of.
    pub story: bool,
    pub watch: Option<WatchedName>,
    /// The note that was showing when a lesson was changed, by its index.
    pub note: Option<usize>,
    /// None leaves it to the program: only a puzzle starts with a guess.
    pub guess: Option<bool>,
    pub plays: bool,
    /// The panes of an embed. Empty for the usual ones.
    pub panes: Vec<Pane>,
}

/// How an embed differs from the page that it is made from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Embedding {
    /// Empty for the usual ones.
    pub panes: Vec<Pane>,
    pub plays: bool,
    pub is_quiz: bool,
}

impl Embedding {
    pub fn shows(&self, pane: Pane) -> bool {
        pane.is_embedded_with(&self.panes) || (self.is_quiz && pane == Pane::Result)
    }

    /// A pane takes its parts away with it. The last one stays, and so does the output of a quiz.
    pub fn toggling(&self, toggled: Pane) -> Self {
        let is_shown = self.shows(toggled);
        let is_kept = |pane: &Pane| match *pane == toggled {
            true => !is_shown,
            false => pane.is_embedded_with(&self.panes) && !(is_shown && pane.holder() == Some(toggled)),
        };
        let panes: Vec<_> = Pane::ALL.into_iter().filter(is_kept).collect();
        if panes.iter().all(|&pane| pane == Pane::Timeline) || (self.is_quiz && toggled == Pane::Result) {
            return self.clone();
        }
        Self { panes, ..self.clone() }
    }
}

impl Viewpoint {
    /// A value that makes no sense is passed over, since the program is still worth opening.
    pub(crate) fn from_options(options: &[(&str, &str)]) -> Self {
        let value = |key| options.iter().find(|(own, _)| *own == key).map(|(_, value)| *value);
        // Some tools encode the commas of a link.
        let list = |key| -> Vec<String> {
            let text = value(key).and_then(decode_value).unwrap_or_default();
            text.split(',').map(str::to_owned).collect()
        };
        let is_on = |key| value(key).map(|value| value != "0");
        let index = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);

        let mut why: Vec<_> = list("why").iter().filter_map(|number| index(number)).take(2).collect();
        why.dedup();
        let sides: Vec<_> = list("compare").iter().filter_map(|name| variant_named(name)).collect();
        let watch = value("watch").and_then(|names| {
            let place = list("watch-at");
            Some(WatchedName {
                names: names.split('.').map(decode_value).collect::<Option<_>>()?,
                step: place[0].parse().ok(),
                nth: place.get(1).and_then(|number| index(number)).unwrap_or(0),
            })
        });
        Self {
            why,
            compare: sides.try_into().ok(),
            story: is_on("story") == Some(true),
            watch,
            note: value("note").and_then(index),
            guess: is_on("guess"),
            plays: is_on("play") == Some(true),
            panes: list("panes").iter().filter_map(|name| Pane::named(name)).collect(),
        }
    }

    /// Each option after an `&`.
    pub(crate) fn to_options(&self) -> String {
        let mut text = String::new();
        let mut add = |key: &str, values: &[String]| {
            if !values.is_empty() {
                text += &format!("&{key}={}", values.join(","));
            }
        };
        let number = |index: usize| (index + 1).to_string();
        let flag = |is_on: bool| u8::from(is_on).to_string();
        add("why", &self.why.iter().copied().map(number).collect::<Vec<_>>());
        add("compare", &self.compare.iter().flatten().map(variant_name).collect::<Vec<_>>());
        add("story", self.story.then(|| flag(true)).as_slice());
        if let Some(WatchedName { names, step, nth }) = &self.watch {
            add("watch", &[names.iter().map(|name| encode_value(name)).collect::<Vec<_>>().join(".")]);
            add("watch-at", &[step.map(|step| step.to_string()).unwrap_or_default(), number(*nth)]);
        }
        add("note", self.note.map(number).as_slice());
        add("guess", self.guess.map(flag).as_slice());
        add("play", self.plays.then(|| flag(true)).as_slice());
        add("panes", &self.panes.iter().map(|pane| pane.name_in_links().to_owned()).collect::<Vec<_>>());
        text
    }
}

/// Such as `24.commonjs`.
fn variant_name(variant: &Variant) -> String {
    let platform = variant.version().map_or_else(|| "browser".to_owned(), |node| node.to_string());
    format!("{platform}.{}", if variant.module == ModuleKind::Module { "module" } else { "commonjs" })
}

fn variant_named(name: &str) -> Option<Variant> {
    let (node, module) = name.split_once('.').unwrap_or((name, "detect"));
    let version = if node == "browser" { None } else { Some(node.parse().ok()?) };
    Some(Variant { node: Default::default(), module: module_named(module)?, browser: false }.on(version))
}

impl State {
    /// Whether a link made now is a quiz. Once the guess has been judged, a selected line makes it an answer instead.
    pub fn shares_as_quiz(&self) -> bool {
        self.output_hidden() || (self.guess.is_some() && self.picks.is_empty() && self.dialog != Some(Dialog::Compare))
    }

    /// The step and the viewpoint for a link. A quiz keeps nothing that could give its answer away.
    pub(crate) fn viewpoint(&self, is_quiz: bool) -> (StepId, Viewpoint) {
        if is_quiz {
            return (0, Viewpoint { guess: Some(true), ..Viewpoint::default() });
        }
        let is_changed = self.unchanged_lesson().is_none();
        let mut viewpoint = Viewpoint {
            why: if self.picks.is_empty() { &self.awaited.why } else { &self.picks }.clone(),
            compare: self.survey.sides.filter(|_| self.dialog == Some(Dialog::Compare)),
            story: self.shown_witness().is_some(),
            watch: self.values.watched.as_ref().and(self.watched_name.clone()),
            note: self.lesson_place.showing.first().copied().filter(|_| self.lesson.is_some() && is_changed),
            guess: self.lesson.is_some_and(|lesson| lesson.is_puzzle).then_some(false),
            ..Viewpoint::default()
        };
        // What a link asked for and the worker has yet to give is passed on too.
        let awaited = &self.awaited;
        viewpoint.compare = viewpoint.compare.or(awaited.compare);
        viewpoint.story |= awaited.story && self.survey.check().is_none();
        viewpoint.watch = viewpoint.watch.or(awaited.watch.clone());
        (self.player.wanted.unwrap_or(self.cursor()), viewpoint)
    }

    /// Takes up what needs no run, so that a quiz never shows its output. The rest waits for one.
    pub(crate) fn adopt(&mut self, viewpoint: Viewpoint) {
        // Guess first stays on from one program to the next if the visitor turned it on.
        let goes_on_guessing = self.guess.is_some() && !self.opened_as_quiz && viewpoint == Viewpoint::default();
        self.opened_as_quiz = viewpoint.guess.unwrap_or(self.lesson.is_some_and(|lesson| lesson.is_puzzle));
        self.guess = (self.opened_as_quiz || goes_on_guessing).then(Default::default);
        self.picks.clear();
        self.reached_reason = false;
        self.embedded_panes = viewpoint.panes.clone();
        if self.guess.is_some() {
            return;
        }
        let note = viewpoint.note.filter(|&note| self.lesson.is_some_and(|lesson| note < lesson.note_count()));
        self.lesson_place.showing.extend(note);
        self.awaited = viewpoint;
    }

    /// Call when a run has arrived. One that waits for a real answer may not have the rows yet.
    pub(crate) fn reach_viewpoint(&mut self) {
        let Some(run) = self.fresh_run().cloned() else { return };
        if !self.awaited.why.is_empty() && self.awaited.why.iter().all(|&row| row < run.rows.len()) {
            self.picks = std::mem::take(&mut self.awaited.why);
            self.reached_reason = true;
        }
        if let Some(mut sides) = self.awaited.compare.take() {
            for side in sides.iter_mut().filter(|side| side.module == ModuleKind::Detect) {
                side.module = run.trace.module;
            }
            self.survey.sides = Some(sides);
            self.dialog = Some(Dialog::Compare);
        }
        if std::mem::take(&mut self.awaited.plays) {
            self.make_move(Move::PlayOrPause);
        }
    }

    /// Whether the link that was opened is about a story, which is then looked for first and brought into view.
    pub fn awaits_story(&self) -> bool {
        self.awaited.story && self.fresh_run().is_some()
    }
}
