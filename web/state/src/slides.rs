//! What a saved picture shows, as text and names of colours. `web/pictures/` draws it.

use hexloop_trace::{Event, Queue, Stage, State as Moment, StepId, Stream, Stride, TaskId, Trace};
use hexloop_words::{Part, Words};
use serde::Serialize;

use crate::{Run, State, Usage, is_listed, notes::without_notes, reasons::setting};

/// The most steps in an animation.
pub const MOST_SLIDES: usize = 120;
/// No list on a slide has room for more items, or a line for more characters.
const MOST_ITEMS: usize = 6;
const MOST_ROWS: usize = 20;
const LONGEST_ROW: usize = 200;

#[derive(Debug, Serialize)]
pub struct Slides {
    /// The program's title, if it has one, its version of Node and its kind of module.
    pub caption: String,
    /// Why real Node may print something else, or that the animation stops before the run does.
    pub warning: String,
    /// The name and the text of each file.
    pub files: Vec<(String, String)>,
    pub slides: Vec<Slide>,
}

#[derive(Debug, Serialize)]
pub struct Slide {
    /// Each piece of the sentence, and whether it is code.
    pub sentence: Vec<(String, bool)>,
    /// The lesson's or the program's own note.
    pub note: String,
    pub tone: String,
    pub file: usize,
    pub line: Option<u32>,
    /// An index into `phases`.
    pub active: Option<usize>,
    pub phases: Vec<List>,
    /// The call stack, the queues that are drained between callbacks, and the pool if the run uses it.
    pub hub: Vec<List>,
    /// The last rows that have been printed.
    pub output: List,
    pub clock: String,
    /// Whose loop it is, in a run that has several.
    pub thread: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct List {
    pub title: String,
    pub tone: String,
    /// The most items that it holds in this run.
    pub room: usize,
    /// The text and the tone of the first few.
    pub items: Vec<(String, String)>,
    pub total: usize,
}

impl Slides {
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("slides are plain data")
    }
}

impl State {
    /// The step at the cursor. None while the code does not run.
    pub fn picture(&self) -> Option<Slides> {
        Some(self.slides(self.fresh_run()?, &[self.cursor()], false))
    }

    /// The whole run by the chosen stride, or by callback if that takes too many steps.
    pub fn animation(&self) -> Option<Slides> {
        let run = self.fresh_run()?;
        let stops = |stride| -> Vec<StepId> {
            let next = |&step: &StepId| {
                (step < run.trace.last_step()).then(|| run.trace.next_stop_among(step, stride, self.callbacks))
            };
            std::iter::successors(Some(0), next).take(MOST_SLIDES + 1).collect()
        };
        let mut steps = stops(self.player.stride);
        if steps.len() > MOST_SLIDES {
            steps = Some(stops(Stride::Callback)).filter(|steps| steps.len() <= MOST_SLIDES).unwrap_or(steps);
        }
        let is_cut = steps.len() > MOST_SLIDES || run.trace.truncated;
        steps.truncate(MOST_SLIDES);
        Some(self.slides(run, &steps, is_cut))
    }

    fn slides(&self, run: &Run, steps: &[StepId], is_cut: bool) -> Slides {
        let (words, trace) = (Words::new(self.language).about(&run.trace), &*run.trace);
        let title =
            self.unchanged_lesson().map(|lesson| lesson.title(self.language)).or(run.own_notes.title.as_deref());
        let setting = setting(words, trace);

        let mut warnings = Vec::new();
        if is_cut {
            warnings.push(words.text("slide-cut", &[("count", steps.len().into())]));
        }
        if self.survey.exploration().is_some_and(|found| found.outcomes.len() > 1) {
            warnings.push(words.text("slide-race", &[]));
        }
        warnings.extend(trace.caveats().iter().map(|caveat| words.caveat(caveat).to_string()));

        let usage = Usage::of(trace, self.callbacks);
        let slide =
            |&step: &StepId| Scene { state: self, run, words, usage: &usage, now: trace.state_at(step) }.slide();
        let files = self.program.files.iter().enumerate();
        Slides {
            caption: title.into_iter().chain([setting.as_str()]).collect::<Vec<_>>().join(" · "),
            warning: warnings.join(" "),
            files: files.map(|(index, file)| (file.name.clone(), without_notes(index, file))).collect(),
            slides: steps.iter().map(slide).collect(),
        }
    }
}

struct Scene<'a> {
    state: &'a State,
    run: &'a Run,
    words: Words,
    usage: &'a Usage,
    now: Moment,
}

impl Scene<'_> {
    fn trace(&self) -> &Trace {
        &self.run.trace
    }

    fn slide(&self) -> Slide {
        let (trace, words, now) = (self.trace(), self.words, &self.now);
        let piece = |part| match part {
            Part::Text(text) => (text, false),
            Part::Code(code) => (code, true),
        };
        let starting = match trace.steps.get(now.step as usize).map(|step| &step.event) {
            Some(&Event::Started(task)) if !trace.is_top_level(task) => trace.user_code(task),
            _ => None,
        };
        let site = trace.lit_site(now.step).or(starting).map(|site| trace.site(site));
        let place =
            site.and_then(|site| Some((self.state.file_index(&trace.files[site.file as usize])?, site.span.line)));
        let phases = &trace.layout.phases;
        let active = phases.iter().position(|phase| now.stage == Stage::Loop(phase.phase));
        let drained = trace.layout.drained.iter();
        let drained = drained.map(|it| self.queue(words.box_title(&it.key), &it.key, Some(it.queue)));
        Slide {
            sentence: words.step(trace, now.step).parts.into_iter().map(piece).collect(),
            note: self.note(),
            tone: match now.running {
                Some(task) => self.tone(trace.task(task).queue),
                None => active.map_or("main", |index| &phases[index].key).to_owned(),
            },
            file: place.map_or(0, |(file, _)| file),
            line: place.map(|(_, line)| line),
            active,
            phases: phases.iter().map(|phase| self.queue(phase.name.clone(), &phase.key, phase.queue)).collect(),
            hub: [self.stack()].into_iter().chain(drained).chain(self.pool()).collect(),
            output: self.output(),
            clock: words.duration(now.at),
            thread: trace.has_threads().then(|| words.thread(trace.thread_name(trace.thread_of_step(now.step)))),
        }
    }

    /// Only a note of this very step, since a picture has no way to show that an earlier one has passed.
    fn note(&self) -> String {
        if self.state.output_hidden() {
            return String::new();
        }
        let Self { state, run, now, .. } = self;
        let own = run.placed_own_notes.iter().filter(|note| note.step == now.step);
        let mut texts: Vec<_> = own.map(|note| run.own_notes.notes[note.index].text.clone()).collect();
        for note in run.lesson_notes.iter().filter(|note| note.step == now.step) {
            texts.extend(state.lesson.map(|lesson| lesson.note(note.index, state.language).to_string()));
        }
        texts.join(" ")
    }

    fn tone(&self, queue: Queue) -> String {
        self.trace().layout.key_of(queue).unwrap_or("main").to_owned()
    }

    fn tasks(&self, title: String, tone: &str, room: usize, tasks: &[TaskId]) -> List {
        let trace = self.trace();
        let item = |&task: &TaskId| (self.words.task_title(trace, task), self.tone(trace.task(task).queue));
        let items = tasks.iter().take(MOST_ITEMS).map(item).collect();
        List { title, tone: tone.to_owned(), room, items, total: tasks.len() }
    }

    fn queue(&self, title: String, tone: &str, queue: Option<Queue>) -> List {
        let trace = self.trace();
        let requests = self.now.in_flight.iter().filter(|&&task| Some(trace.task(task).queue) == queue);
        let mut tasks: Vec<_> = queue.iter().flat_map(|&it| self.now.queue(it)).chain(requests).copied().collect();
        tasks.retain(|&task| is_listed(trace, task, self.state.callbacks));
        self.tasks(title, tone, self.usage.rows(queue), &tasks)
    }

    fn stack(&self) -> List {
        let (trace, now) = (self.trace(), &self.now);
        let mut list =
            self.tasks(self.words.text("ring-stack", &[]), "main", self.usage.stack_rows, now.running.as_slice());
        if !now.stack.is_empty() {
            let tone = list.items.first().map_or("main", |(_, tone)| tone).to_owned();
            let frames = trace.frames_at(now.step).take(MOST_ITEMS);
            list.items = frames.map(|frame| (self.words.frame_label(trace, frame), tone.clone())).collect();
            list.total = now.stack.len();
        }
        list
    }

    fn pool(&self) -> Option<List> {
        let jobs: Vec<_> = self.now.threads.iter().flatten().copied().collect();
        let mut title = self.words.text("timeline-pool", &[]);
        if !self.now.pool_queue.is_empty() {
            title += &self.words.text("slide-backlog", &[("count", self.now.pool_queue.len().into())]);
        }
        // A thread does the job, and never runs its callback.
        let item = |&task: &TaskId| Some((self.trace().task(task).job()?.operation.clone(), "poll".to_owned()));
        let items = jobs.iter().take(MOST_ITEMS).filter_map(item).collect();
        self.usage.has_pool.then(|| List { title, tone: "poll".to_owned(), room: MOST_ITEMS, items, total: jobs.len() })
    }

    fn output(&self) -> List {
        let (run, trace) = (self.run, self.trace());
        let total = run.rows_reached(self.now.step);
        let item = |row: &crate::Row| {
            let write = &trace.output[row.writes.start];
            let times = if row.times > 1 { format!(" ×{}", row.times) } else { String::new() };
            let tone = if write.stream == Stream::Stderr { "error".to_owned() } else { self.tone(write.queue) };
            (row.text(&trace.output, LONGEST_ROW) + &times, tone)
        };
        let items = run.rows[total.saturating_sub(MOST_ROWS)..total].iter().map(item).collect();
        List { title: self.words.text("slide-output", &[]), tone: "main".to_owned(), room: MOST_ROWS, items, total }
    }
}
