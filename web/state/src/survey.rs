//! What is found out in the background, once the likely output is showing: the other orders, what other
//! versions and the other module kind print, and whether some run fails.

use std::rc::Rc;

use hexloop_trace::{CaveatKind, Check, Ending, Exploration, ModuleKind, NodeVersion, Program, Trace, VersionRule};

use crate::{Dialog, Failure, State};

/// One way to run the program.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub node: NodeVersion,
    pub module: ModuleKind,
    /// With it, `node` is [`NodeVersion::IN_BROWSER`].
    pub browser: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    Explore,
    /// The likely run of a variant. Only one that is being compared needs its steps.
    Run {
        variant: Variant,
        record: bool,
    },
    /// Why two variants differ.
    Explain([Variant; 2]),
    Check,
}

#[derive(Clone, PartialEq)]
pub enum Found {
    Exploration(Rc<Exploration>),
    Trace(Rc<Trace>),
    Cause(Option<VersionRule>),
    Check(Rc<Check>),
    Nothing(Failure),
}

#[derive(Clone, Default)]
pub struct Survey {
    /// Changes whenever what has been found stops being true.
    pub number: u32,
    /// What the Compare dialog shows, once the visitor has chosen.
    pub sides: Option<[Variant; 2]>,
    /// The variants that print something else. One that cannot run the program at all is not news.
    pub differing: Vec<Variant>,
    answers: Vec<(Question, Found)>,
}

impl Variant {
    pub fn of(trace: &Trace) -> Self {
        Self { node: trace.node, module: trace.module, browser: trace.ran_in_browser() }
    }

    /// None for a browser.
    pub fn version(self) -> Option<NodeVersion> {
        (!self.browser).then_some(self.node)
    }

    /// The same kind of module on a version of Node, or with None in a browser.
    pub fn on(self, version: Option<NodeVersion>) -> Self {
        Self { node: version.unwrap_or(NodeVersion::IN_BROWSER), browser: version.is_none(), ..self }
    }

    /// The program as this variant, on its likely run.
    pub fn program(self, program: &Program) -> Program {
        let mut program = Program { schedule: String::new(), ..program.clone() };
        program.settings.run_on(self.version());
        program.settings.module = self.module;
        program
    }
}

impl Question {
    pub fn program(self, program: &Program) -> Program {
        match self {
            Self::Run { variant, .. } => variant.program(program),
            Self::Explore | Self::Explain(_) | Self::Check => Program { schedule: String::new(), ..program.clone() },
        }
    }
}

impl Survey {
    pub(crate) fn restart(&mut self) {
        *self = Self { number: self.number + 1, ..Self::default() };
    }

    pub(crate) fn record(&mut self, question: Question, found: Found) {
        // Traces with steps are large, so only those being compared are kept.
        let sides = self.sides;
        self.answers.retain(|(asked, _)| match asked {
            Question::Run { variant, record: true } => sides.is_some_and(|sides| sides.contains(variant)),
            _ => true,
        });
        if let (Question::Run { variant, record: false }, Found::Trace(trace)) = (question, &found)
            && let Some(difference) = self.baseline().and_then(|baseline| baseline.compare(trace))
            && !matches!(
                difference.rule,
                VersionRule::ModuleScope | VersionRule::ModuleSyntax | VersionRule::PlatformGlobal
            )
            && !trace.caveats().iter().any(|caveat| matches!(caveat.kind, CaveatKind::NewerThanNode { .. }))
        {
            self.differing.push(variant);
        }
        self.answers.push((question, found));
    }

    /// The likely run of the present variant, which is the first to be asked for.
    fn baseline(&self) -> Option<&Trace> {
        self.answers.iter().find_map(|answer| match answer {
            (Question::Run { record: false, .. }, Found::Trace(trace)) => Some(&**trace),
            _ => None,
        })
    }

    pub fn answer(&self, question: Question) -> Option<&Found> {
        self.answers.iter().find(|(asked, _)| *asked == question).map(|(_, found)| found)
    }

    pub fn exploration(&self) -> Option<&Rc<Exploration>> {
        match self.answer(Question::Explore)? {
            Found::Exploration(exploration) => Some(exploration),
            _ => None,
        }
    }

    pub fn check(&self) -> Option<&Check> {
        match self.answer(Question::Check)? {
            Found::Check(check) => Some(check),
            _ => None,
        }
    }

    pub fn trace(&self, variant: Variant, record: bool) -> Option<&Rc<Trace>> {
        match self.answer(Question::Run { variant, record })? {
            Found::Trace(trace) => Some(trace),
            _ => None,
        }
    }
}

impl State {
    /// Whether the run reached an end that other runs can be held against.
    pub fn can_survey(&self) -> bool {
        self.fresh_run().is_some_and(|run| matches!(run.trace.ending, Ending::Exited { .. } | Ending::Waiting { .. }))
    }

    /// The present variant, then the other versions, the nearest first, then the other module kind. A browser is held
    /// against one version of Node. It is no variant of a Node program, which would download its library unasked.
    pub fn variants(&self) -> Vec<Variant> {
        let Some(present) = self.run.as_ref().map(|run| Variant::of(&run.trace)) else { return Vec::new() };
        if present.browser {
            let on_node = (!self.program.is_markup()).then(|| present.on(Some(self.program.settings.node)));
            return [present].into_iter().chain(on_node).collect();
        }
        let mut versions = NodeVersion::ALL;
        versions.sort_unstable_by_key(|node| (node.major().abs_diff(present.node.major()), *node));
        let module = if present.module == ModuleKind::Module { ModuleKind::CommonJs } else { ModuleKind::Module };
        let extension_decides =
            [".mjs", ".cjs", ".mts", ".cts"].iter().any(|end| self.program.files[0].name.ends_with(end));
        let other_kind = (!extension_decides).then_some(Variant { module, ..present });
        versions.into_iter().map(|node| Variant { node, ..present }).chain(other_kind).collect()
    }

    /// What the background worker should be doing.
    pub fn next_question(&self) -> Option<Question> {
        let mut questions = Vec::new();
        if let Some(sides) = self.survey.sides.filter(|_| self.dialog == Some(Dialog::Compare)) {
            questions.extend(sides.map(|variant| Question::Run { variant, record: true }));
            questions.push(Question::Explain(sides));
        }
        if self.awaits_story() {
            questions.push(Question::Check);
        }
        if self.can_survey() {
            questions.push(Question::Explore);
            questions.extend(self.variants().into_iter().map(|variant| Question::Run { variant, record: false }));
            questions.push(Question::Check);
        }
        questions.into_iter().find(|question| self.survey.answer(*question).is_none())
    }
}
