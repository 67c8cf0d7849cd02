//! Under the ring: the pool and the sockets, where the program has them, what keeps the process alive, and the clock.

use hexloop_trace::{Hold, Stage, TaskId};
use yew::prelude::*;

use super::{Scene, ring::head};
use crate::{
    state::{Dialog, is_socket},
    view::{
        chips::Chip,
        controls::{button, element},
    },
};

const THREADS_SHOWN: usize = 8;
const SOCKETS_SHOWN: usize = 3;

impl Scene<'_> {
    /// `holds` says what keeps the process alive.
    pub(super) fn backstage(&self, holds: String) -> Html {
        let ui = self.ui;
        let clock = self.now.map(|(_, moment)| {
            let stage = match moment.stage {
                Stage::Loop(_) => ui.say_with("ring-iteration", "number", moment.iteration),
                Stage::Main => ui.say("ring-before"),
                stage => ui.words().stage(stage),
            };
            format!("{stage} · {}", ui.words().duration(moment.at))
        });
        let kinds = self.usage.kinds_of_hold;
        html! {
            <div class="backstage">
                {self.usage.has_pool.then(|| self.pool()).flatten()}
                {self.usage.has_sockets.then(|| self.sockets()).flatten()}
                <div class={classes!("vitals", (kinds > 1).then_some("long"))}>
                    <span class="clock" title={ui.say("ring-clock")}>{clock.unwrap_or_default()}</span>
                    if kinds > 0 {
                        <p>{ui.say("ring-holds")}{" "}<span class="holds">{holds}</span></p>
                    }
                </div>
            </div>
        }
    }

    fn pool(&self) -> Option<Html> {
        let ui = self.ui;
        let (maker, moment) = self.now?;
        let (threads, backlog) = (&moment.threads, &moment.pool_queue[..]);
        let chip = |task: TaskId| {
            let chip = Chip { title: maker.trace.task(task).job()?.operation.clone(), ..maker.task(task) };
            Some(chip.view(true))
        };
        let thread = |job: &Option<TaskId>| {
            job.and_then(chip).unwrap_or_else(|| element("li", "free clip", ui.say("pool-idle").into()))
        };
        let more = |count: usize, tasks: Vec<TaskId>| {
            let unfold = ui.opens(Dialog::Queue(ui.say("pool-title"), tasks.into()));
            (count > 0).then(|| element("li", "more", button("", ui.say_with("ring-more", "count", count), unfold)))
        };
        let busy = [("busy", threads.iter().flatten().count().into()), ("size", threads.len().into())];
        let (shown, others) = threads.split_at(threads.len().min(THREADS_SHOWN));
        Some(html! {
            <div class="box pool">
                {head(ui.say("pool-title"), element("span", "", ui.words().text("pool-busy", &busy).into()))}
                <ol class="backlog dense">
                    if let Some(&next) = backlog.first() {
                        <li>{ui.say_with("pool-backlog", "count", backlog.len())}</li>
                        {chip(next)}
                        {more(backlog.len() - 1, backlog.to_vec())}
                    }
                </ol>
                <ol class="threads dense">
                    {for shown.iter().map(thread)}
                    {more(others.len(), threads.iter().flatten().copied().collect())}
                </ol>
            </div>
        })
    }

    fn sockets(&self) -> Option<Html> {
        let ui = self.ui;
        let (maker, moment) = self.now?;
        let open: Vec<_> = moment.holds.iter().chain(&moment.idle_handles).filter(|hold| is_socket(hold)).collect();
        let socket = |hold: &&Hold| {
            let name = ui.words().hold(maker.trace, hold);
            html! { <li class="socket clip" title={name.clone()} data-site={hold.site.map(|id| id.to_string())}>{name}</li> }
        };
        let rest = match open.len() {
            0 => Some(ui.say("ring-no-sockets")),
            1..=SOCKETS_SHOWN => None,
            count => Some(ui.say_with("ring-more", "count", count - SOCKETS_SHOWN)),
        };
        Some(html! {
            <div class="box sockets">
                {head(ui.say("ring-sockets"), Html::default())}
                <ol>
                    {for open.iter().take(SOCKETS_SHOWN).map(socket)}
                    {rest.map(|rest| element("li", "muted", rest.into()))}
                </ol>
            </div>
        })
    }
}
