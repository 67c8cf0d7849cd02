//! The predicted output. It is all there before anything is played: the cursor only moves the line that shows how
//! far the animation has come.

use std::rc::Rc;

use hexloop_trace::{Ending, ExitCause, Exploration, MAIN_THREAD, Queue, Stage, Stream, TaskId, Trace};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use crate::{
    Page, Ui,
    browser::{closest, find, find_all, focus, number_attribute, window},
    hooks::{Same, use_size},
    state::{Action, Run, Shown},
    view::{
        chain_class,
        controls::{button, icon, icons},
        playhead::Playhead,
        queue_tone,
    },
};

/// A longer row is cut. "Copy the output" gives all of it.
const ROW_CHARACTERS: usize = 4000;
/// A row of this many bytes has room for its queue beside its chain.
const SHORT_ROW: usize = 8;

pub fn log(page: &Page) -> Html {
    let props = LogProps {
        ui: page.ui(),
        playhead: Playhead::of(page),
        exploration: page.survey.exploration().cloned().map(Same),
        picks: page.picks.clone(),
        pointed_task: page.pointed.task,
    };
    html! { <Log ..props /> }
}

#[derive(PartialEq, Properties)]
struct LogProps {
    ui: Ui,
    playhead: Playhead,
    exploration: Option<Same<Exploration>>,
    picks: Vec<usize>,
    pointed_task: Option<TaskId>,
}

#[component]
fn Log(props: &LogProps) -> Html {
    let LogProps { ui, playhead, exploration, picks, .. } = props;
    let Playhead { run, cursor, is_stale } = playhead;
    let node = use_node_ref();
    // The number of rows that have been printed at the cursor.
    let reached = run.as_ref().map_or(0, |run| run.rows_reached(*cursor));
    // A row that the visitor has unfolded to. It holds until the cursor or the run changes.
    let key = (run.clone(), *cursor);
    let unfolded = use_state(|| None);
    let around = unfolded.as_ref().filter(|(made_at, _)| *made_at == key).map(|(_, row)| *row);

    let moved = use_memo((run.clone(), exploration.clone()), |(run, exploration)| {
        let (run, Same(exploration)) = run.as_ref().zip(exploration.as_ref())?;
        // The likely order is held against all the others, and each of those against the likely one.
        let is_other = exploration.outcomes.iter().skip(1).any(|outcome| outcome.schedule == run.program.schedule);
        Some(exploration.moved(&run.trace, if is_other { 0..1 } else { 1..exploration.outcomes.len() }))
    });

    let size = use_size(&node);
    use_effect_with((node.clone(), reached, size), |(node, ..)| {
        if let Some(log) = node.cast() {
            scroll_to_latest(&log);
        }
    });

    // The run whose crash report the visitor has unfolded.
    let opened = use_state(|| None);
    let is_open = opened.is_some() && *opened == *run;
    let toggle = use_callback((opened.setter(), run.clone().filter(|_| !is_open)), |_, (opened, next)| {
        opened.set(next.clone());
    });
    let report = Report { is_open, toggle };

    let rows = run.as_ref().map(|run| {
        let around = around.unwrap_or(reached.saturating_sub(1));
        let parts = Shown::around(around, run.rows.len());
        let tab_stop = picks.first().copied().unwrap_or(around);
        let row = |index: usize| {
            let write = run.rows[index].writes.start;
            let task = run.trace.output[write].task;
            html! {
                <OutputRow ui={ui.clone()} run={run.clone()} {index} report={report.clone()}
                    is_now={index + 1 == reached} is_all_ahead={index == 0 && reached == 0}
                    is_tab_stop={index == tab_stop} is_picked={picks.contains(&index)}
                    is_moved={(*moved).as_ref().is_some_and(|moved| moved[write])}
                    is_linked={task.is_some() && task == props.pointed_task} />
            }
        };
        let part = |part: Shown| match part {
            Shown::Rows(range) => range.map(row).collect(),
            Shown::Folded(range) => {
                let setter = unfolded.setter();
                let key = key.clone();
                let nearest = if range.start == 0 { range.end - 1 } else { range.start };
                let unfold = Callback::from(move |_| setter.set(Some((key.clone(), nearest))));
                button("quiet", ui.say_with("output-folded", "count", range.len()), unfold)
            }
        };
        parts.into_iter().map(part).collect::<Html>()
    });

    let dispatch = ui.dispatch.clone();
    let onclick = move |event: MouseEvent| {
        let Some(row) = row_of(&event) else { return };
        let is_selecting = window().get_selection().ok().flatten().is_some_and(|selection| !selection.is_collapsed());
        if event.shift_key() || closest(&event, "input").is_some() {
            dispatch.emit(Action::TogglePick(row));
        } else if !is_selecting {
            dispatch.emit(Action::VisitRow(row));
        }
    };
    let dispatch = ui.dispatch.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let Some(row) = row_of(&event).filter(|_| !event.ctrl_key() && !event.meta_key()) else { return };
        match event.code().as_str() {
            "Enter" | "NumpadEnter" => dispatch.emit(Action::VisitRow(row)),
            "KeyW" => dispatch.emit(Action::TogglePick(row)),
            "ArrowUp" => focus_neighbour(&event, -1),
            "ArrowDown" => focus_neighbour(&event, 1),
            _ => return,
        }
        event.prevent_default();
    };
    // Shift picks a second line here, and must not select the text up to it.
    let onmousedown = |event: MouseEvent| {
        if event.shift_key() {
            event.prevent_default();
        }
    };
    let empty = match run {
        Some(_) => ui.say("output-none"),
        None if *is_stale => String::new(),
        None => ui.say("transport-loading"),
    };
    html! {
        <div ref={node} class={classes!("log", playhead.stale_class(), (!picks.is_empty()).then_some("picking"))}
            role="log" aria-label={ui.say("output-title")} data-empty={empty} {onclick} {onkeydown} {onmousedown}>
            {rows}
        </div>
    }
}

/// Node's report of a crash, which is one line until it is unfolded.
#[derive(Clone, PartialEq)]
struct Report {
    is_open: bool,
    toggle: Callback<MouseEvent>,
}

/// The first line of the error, if this write is the report of a crash.
fn crash_headline(trace: &Trace, write: usize) -> Option<&str> {
    let Ending::Exited { cause: ExitCause::Crashed { message, .. }, .. } = &trace.ending else { return None };
    let is_report = write + 1 == trace.output.len() && trace.output[write].stream == Stream::Stderr;
    message.lines().next().filter(|line| is_report && !line.trim().is_empty())
}

#[derive(PartialEq, Properties)]
struct RowProps {
    ui: Ui,
    run: Rc<Run>,
    index: usize,
    report: Report,
    /// Whether it is the last that has been printed at the cursor.
    is_now: bool,
    /// Whether it is the first, and nothing has been printed.
    is_all_ahead: bool,
    is_tab_stop: bool,
    is_picked: bool,
    /// Whether another order prints it elsewhere.
    is_moved: bool,
    is_linked: bool,
}

/// A component, so that a move of the cursor draws only the rows that it changes.
#[component]
fn OutputRow(props: &RowProps) -> Html {
    let RowProps { run, report, .. } = props;
    let index = props.index;
    let trace = &run.trace;
    let row = &run.rows[index];
    let words = props.ui.words();
    let write = &trace.output[row.writes.start];
    let flags = [
        (props.is_now, "now"),
        (props.is_all_ahead, "all-ahead"),
        (write.stream == Stream::Stderr, "stderr"),
        (props.is_moved, "moved"),
        (props.is_linked, "linked"),
    ];
    let flags: Classes = flags.into_iter().filter_map(|(on, class)| on.then_some(class)).collect();
    let phase = match (write.queue, write.stage) {
        (Queue::Process, Stage::BeforeExit | Stage::Exit) => words.stage(write.stage),
        (queue, _) => words.queue(queue),
    };
    let headline = crash_headline(trace, row.writes.start);
    let text = match headline.filter(|_| !report.is_open) {
        Some(headline) => headline.chars().take(ROW_CHARACTERS).collect(),
        None => row.text(&trace.output, ROW_CHARACTERS),
    };
    // One chain alone needs no name.
    let chain = write.step.and_then(|step| trace.chain_at(step)).filter(|&it| run.chains.colour(Some(it)).is_some());
    let chain_name = chain.filter(|_| run.chains.several_print).map(|chain| words.chain_name(trace, chain));
    // A line of a worker or a child process is marked with that, in place of the queue that its parent wrote it from.
    let thread = Some(trace.thread_of_write(row.writes.start)).filter(|&thread| thread != MAIN_THREAD);
    // Two tags would squeeze a long line, and a chain's line is nearly always a microtask's.
    let is_crowded = chain_name.is_some() && write.queue == Queue::Microtask && text.len() > SHORT_ROW;
    let phase = thread.map(|thread| words.thread(trace.thread_name(thread))).or((!is_crowded).then_some(phase));
    let tabindex = if props.is_tab_stop { "0" } else { "-1" };
    html! {
        <div class={classes!("row", queue_tone(&run.trace, write.queue), chain_class(run, chain), flags, thread.map(|_| "other-thread"))} data-row={index.to_string()}
            data-task={write.task.map(|id| id.to_string())} data-site={write.site.map(|id| id.to_string())}>
            if headline.is_some() {
                <button type="button" class="quiet unfold" aria-expanded={report.is_open.to_string()}
                    aria-label={props.ui.say("output-report")} title={props.ui.say("output-report")}
                    onclick={report.toggle.clone()}>{icon(icons::STEP)}</button>
            }
            <div class="line" role="link" {tabindex}
                data-place={write.site.map(|site| words.short_place(trace, site))}>
                <samp data-phase={phase} data-times={(row.times > 1).then(|| format!("×{}", row.times))}>
                    {chain_name.map(|name| html! { <span data-chain={name}></span> })}
                    {text}
                </samp>
            </div>
            <input type="checkbox" tabindex="-1" checked={props.is_picked}
                aria-label={props.ui.say_with("output-pick", "number", index + 1)} />
        </div>
    }
}

/// None for a button, which has its own meaning.
fn row_of(event: &Event) -> Option<usize> {
    if closest(event, "button").is_some() {
        return None;
    }
    Some(number_attribute(&closest(event, "[data-row]")?, "data-row")? as usize)
}

fn focus_neighbour(event: &Event, offset: isize) {
    let stops = find_all(".log .line, .log > button");
    let here = closest(event, ".line");
    let index = stops.iter().position(|stop| Some(stop) == here.as_ref());
    focus(index.and_then(|index| stops.get(index.checked_add_signed(offset)?)).cloned());
}

/// Scrolls the log, and nothing around it, until the last row printed shows.
fn scroll_to_latest(log: &Element) {
    let Some(row) = find(".log .now").map(JsCast::unchecked_into::<HtmlElement>) else { return log.set_scroll_top(0) };
    let top = row.offset_top();
    let height = log.client_height();
    if top < log.scroll_top() || top + row.offset_height().min(height) > log.scroll_top() + height {
        log.set_scroll_top(top - height / 3);
    }
}
