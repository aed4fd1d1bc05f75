//! The requests, and whose turn it is.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use warband_grid::{Area, CostMap, Tile};

use crate::scratch::Scratch;
use crate::search::Search;
use crate::step::walkable_length;
use crate::{PathRequest, PathStatus, Ticket};

/// The most searches that hold memory at once.
const MOST_IN_PROGRESS: usize = 16;
/// After this many expansions a search goes to the back, so that short ones need not wait for it.
const TURN_LENGTH: u32 = 4096;
/// What it costs, in expansions, to take up a request and try the straight way.
const START_COST: u32 = 4;
/// A search with room for more tiles than this is freed when it ends.
const LARGEST_SPARE: usize = 1 << 18;
/// Edits make a request start again this often. From then on only one that cuts its path does.
const PATIENCE: u8 = 3;
/// After this many new starts a path that is cut is the answer, as far as it goes.
const MOST_RESTARTS: u8 = 6;

/// The lowest goes first: the round it joined the queue in, less its priority; then its order.
type Rank = (i64, u64);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Job {
    serial: u64,
    /// The round in which it was requested.
    since: i64,
    rank: Rank,
    /// How often edits have made it start again.
    restarts: u8,
    request: PathRequest,
    status: PathStatus,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Running {
    ticket: Ticket,
    rank: Rank,
    turn_left: u32,
    search: Arc<Search>,
}

/// Path requests over any number of maps, which the caller numbers.
///
/// A clone or a deserialized copy goes on exactly as the original does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathPool {
    jobs: Vec<Option<Job>>,
    free_slots: Vec<u32>,
    pending: usize,
    /// Counts the calls of `work`.
    round: i64,
    /// Counts requests and turns.
    serial: u64,
    /// What taking up requests has cost beyond the last budget. The next pays it first.
    debt: u32,
    /// Cancelled tickets stay here until they come up.
    waiting: BinaryHeap<Reverse<(Rank, Ticket)>>,
    running: Vec<Running>,
    #[serde(skip)]
    spare: Vec<Arc<Search>>,
    #[serde(skip)]
    scratch: Scratch,
}

impl PathPool {
    /// Queues a request. Its ticket must in the end be polled to an answer, or cancelled.
    pub fn request(&mut self, request: PathRequest) -> Ticket {
        let rank = self.back_of_queue(request.priority);
        let reused = self.free_slots.pop().filter(|&slot| (slot as usize) < self.jobs.len());
        let slot = reused.unwrap_or_else(|| {
            self.jobs.push(None);
            self.jobs.len() as u32 - 1
        });
        let (serial, status) = (self.serial, PathStatus::Pending);
        let job = Job { serial, since: self.round, rank, restarts: 0, request, status };
        self.jobs[slot as usize] = Some(job);
        self.waiting.push(Reverse((rank, Ticket { serial, slot })));
        self.pending += 1;
        Ticket { serial, slot }
    }

    /// Searches for at most `budget` expansions, and returns how many it spent. Taking up a request
    /// counts as 4, and as up to 150 more if the way is short but not straight.
    ///
    /// `penalty` is asked, with a request's context, what it costs extra to enter a tile: in
    /// straight steps over the map's lightest terrain, or [`IMPASSABLE`](crate::IMPASSABLE). A
    /// diagonal step between two penalised tiles also pays the lower of their penalties. Penalties
    /// may change while a search is paused; it keeps to those that it has seen. Only open tiles are
    /// asked about.
    pub fn work<'a>(
        &mut self,
        budget: u32,
        maps: &(impl Fn(usize) -> &'a CostMap + Sync),
        penalty: &(impl Fn(u64, Tile) -> u8 + Sync),
    ) -> u32 {
        self.work_with_tolls_for(budget, maps, |context| move |tile| penalty(context, tile))
    }

    /// As [`Self::work`], for a caller that gains by reading each context once for many tiles.
    #[doc(hidden)]
    pub fn work_with_tolls_for<'a, Penalty: Fn(Tile) -> u8>(
        &mut self,
        budget: u32,
        maps: &impl Fn(usize) -> &'a CostMap,
        penalties_for: impl Fn(u64) -> Penalty,
    ) -> u32 {
        let mut left = budget;
        pay(&mut self.debt, &mut left);
        while left > 0
            && let Some((mut running, is_new)) = self.next_up()
        {
            let Some(Job { request, restarts, .. }) = job_in(&mut self.jobs, running.ticket) else {
                continue;
            };
            let (costs, context, priority) = (maps(request.map), request.context, request.priority);
            let (penalty, search) = (penalties_for(context), Arc::make_mut(&mut running.search));
            let mut status = PathStatus::Pending;
            let is_misled = !is_new && *restarts < PATIENCE && !search.still_fits(costs, request);
            if is_new || is_misled {
                *restarts += u8::from(is_misled);
                let work;
                (work, status) = search.begin(costs, &penalty, request, &mut self.scratch);
                self.debt = self.debt.saturating_add(START_COST + work);
                pay(&mut self.debt, &mut left);
            }
            if status == PathStatus::Pending {
                let spent;
                (spent, status) =
                    search.advance(costs, &penalty, left.min(running.turn_left), &mut self.scratch);
                (left, running.turn_left) = (left - spent, running.turn_left - spent);
            }
            if *restarts >= PATIENCE
                && let PathStatus::Found(path) | PathStatus::Obstructed(path) = &mut status
                && let walkable = walkable_length(costs, path)
                && walkable < path.len()
            {
                status = if *restarts < MOST_RESTARTS {
                    *restarts += 1;
                    search.begin(costs, &penalty, request, &mut self.scratch).1
                } else {
                    PathStatus::Obstructed(path[..walkable].to_vec())
                };
            }
            if status == PathStatus::Pending {
                if running.turn_left == 0 {
                    (running.rank, running.turn_left) = (self.back_of_queue(priority), TURN_LENGTH);
                }
                self.running.push(running);
            } else {
                self.answer(running, status);
            }
        }
        self.round += 1;
        budget - left
    }

    /// How a request stands. Any answer but [`PathStatus::Pending`] frees the ticket.
    pub fn poll(&mut self, ticket: Ticket) -> PathStatus {
        match self.job(ticket).map(|job| &job.status) {
            Some(PathStatus::Pending) => PathStatus::Pending,
            _ => self.remove(ticket).unwrap_or(PathStatus::Unknown),
        }
    }

    /// The best path so far, to walk on while waiting. Empty until the search has begun.
    pub fn partial(&mut self, ticket: Ticket) -> Vec<Tile> {
        let mut path = self.scratch.empty_path();
        if let Some(PathStatus::Found(answer) | PathStatus::Obstructed(answer)) =
            self.job(ticket).map(|job| &job.status)
        {
            path.extend(answer);
        } else if let Some(running) = self.running.iter().find(|running| running.ticket == ticket) {
            return running.search.partial(path);
        }
        path
    }

    /// Takes back a path that has been read, so that a later one needs no allocation.
    pub fn recycle(&mut self, path: Vec<Tile>) {
        self.scratch.keep(path);
    }

    /// Drops a request or its answer.
    pub fn cancel(&mut self, ticket: Ticket) {
        if self.remove(ticket) == Some(PathStatus::Pending) {
            self.pending -= 1;
            if let Some(place) = self.running.iter().position(|running| running.ticket == ticket) {
                let running = self.running.swap_remove(place);
                self.retire(running.search);
            }
        }
    }

    /// Reports that weights within `nodes` changed. Searches that have been there start again, in
    /// their old place in the queue, as do uncollected answers that the edit may have made wrong.
    ///
    /// So that no request starves, it starts again like this only three times. Then its search goes
    /// on with what it has seen, and its path, which may no longer be the cheapest, is checked
    /// against the map when it is found.
    pub fn terrain_changed(&mut self, map: usize, nodes: Area) {
        for (slot, job) in (0..).zip(&mut self.jobs) {
            let minds = |job: &&mut Job| job.request.map == map && job.restarts < PATIENCE;
            let Some(job) = job.as_mut().filter(minds) else { continue };
            let ticket = Ticket { serial: job.serial, slot };
            let again = match &job.status {
                PathStatus::Pending => {
                    let is_touched = |running: &mut Running| {
                        running.ticket == ticket && running.search.is_touched_by(nodes)
                    };
                    self.running.extract_if(.., is_touched).count() > 0
                }
                PathStatus::Found(path) => path.iter().any(|&tile| nodes.grown(1).contains(tile)),
                _ => true,
            };
            if again {
                self.pending += usize::from(job.status != PathStatus::Pending);
                (job.status, job.restarts) = (PathStatus::Pending, job.restarts + 1);
                self.waiting.push(Reverse((job.rank, ticket)));
            }
        }
    }

    /// How many requests have no answer yet.
    pub fn pending(&self) -> usize {
        self.pending
    }

    /// For each request without an answer, how many calls of [`Self::work`] it has been through.
    pub fn waits(&self) -> impl Iterator<Item = u32> {
        let pending = self.jobs.iter().flatten().filter(|job| job.status == PathStatus::Pending);
        pending.map(|job| (self.round - job.since) as u32)
    }

    /// The tiles that the paused searches would expand next, for an overlay.
    pub fn frontiers(&self) -> impl Iterator<Item = Tile> {
        self.running.iter().flat_map(|running| running.search.frontier())
    }

    /// Whether a pool that was deserialized can go on over these maps without a panic or an endless
    /// loop. Every pool that was only ever used on them can, but a sound one may give wrong paths if
    /// it was tampered with. `maps` gives `None` for a number that names no map.
    ///
    /// It takes time in proportion to the pool's size.
    pub fn is_sound<'a>(&self, maps: &impl Fn(usize) -> Option<&'a CostMap>) -> bool {
        let is_sound = |job: &Job| {
            (0..=self.round).contains(&job.since)
                && job.serial <= self.serial
                && maps(job.request.map).is_some_and(|costs| job.status.is_sound(costs.bounds()))
        };
        let can_go_on = |running: &Running| {
            let costs = self.job(running.ticket).and_then(|job| maps(job.request.map));
            running.turn_left <= TURN_LENGTH
                && costs.is_some_and(|costs| running.search.is_sound(costs.bounds()))
        };
        (0..i64::MAX / 2).contains(&self.round)
            && self.serial < u64::MAX / 2
            && self.jobs.iter().flatten().all(is_sound)
            && self.running.iter().all(can_go_on)
            && self.are_slots_listed()
    }

    /// Whether each vacant slot is free and each pending one is queued, once, and no other is.
    fn are_slots_listed(&self) -> bool {
        let lists = |mut list: Vec<u32>, belongs: fn(Option<&Job>) -> bool| {
            list.sort_unstable();
            let slots = (0..).zip(&self.jobs).filter(|(_, job)| belongs(job.as_ref()));
            slots.map(|(slot, _)| slot).eq(list)
        };
        let waiting = self.waiting.iter().map(|&Reverse((_, ticket))| ticket);
        let mut tickets = waiting.chain(self.running.iter().map(|running| running.ticket));
        let live = tickets.clone().filter(|&ticket| self.job(ticket).is_some());
        let queued: Vec<u32> = live.map(|ticket| ticket.slot).collect();
        tickets.all(|ticket| ticket.serial <= self.serial)
            && queued.len() == self.pending
            && lists(queued, |job| job.is_some_and(|job| job.status == PathStatus::Pending))
            && lists(self.free_slots.clone(), |job| job.is_none())
    }

    fn back_of_queue(&mut self, priority: u8) -> Rank {
        self.serial += 1;
        (self.round - i64::from(priority), self.serial)
    }

    /// The search whose turn it is, and whether it has yet to begin.
    fn next_up(&mut self) -> Option<(Running, bool)> {
        while self.waiting.peek().is_some_and(|&Reverse((_, ticket))| self.job(ticket).is_none()) {
            self.waiting.pop();
        }
        let paused = self.running.iter().map(|running| running.rank).zip(0..).min();
        let has_room = self.running.len() < MOST_IN_PROGRESS;
        match self.waiting.peek() {
            Some(&Reverse((rank, ticket)))
                if has_room && paused.is_none_or(|(first, _)| rank < first) =>
            {
                self.waiting.pop();
                let unshared = self.spare.pop().filter(|search| Arc::strong_count(search) == 1);
                let search = unshared.unwrap_or_default();
                Some((Running { ticket, rank, turn_left: TURN_LENGTH, search }, true))
            }
            _ => paused.map(|(_, place)| (self.running.swap_remove(place), false)),
        }
    }

    fn answer(&mut self, running: Running, status: PathStatus) {
        if let Some(job) = &mut self.jobs[running.ticket.slot as usize] {
            job.status = status;
            self.pending -= 1;
        }
        self.retire(running.search);
    }

    fn retire(&mut self, search: Arc<Search>) {
        if search.capacity() <= LARGEST_SPARE {
            self.spare.push(search);
        }
    }

    fn job(&self, ticket: Ticket) -> Option<&Job> {
        self.jobs.get(ticket.slot as usize)?.as_ref().filter(|job| job.serial == ticket.serial)
    }

    fn remove(&mut self, ticket: Ticket) -> Option<PathStatus> {
        let slot = self.jobs.get_mut(ticket.slot as usize)?;
        let job = slot.take_if(|job| job.serial == ticket.serial)?;
        self.free_slots.push(ticket.slot);
        Some(job.status)
    }
}

fn job_in(jobs: &mut [Option<Job>], ticket: Ticket) -> Option<&mut Job> {
    jobs.get_mut(ticket.slot as usize)?.as_mut().filter(|job| job.serial == ticket.serial)
}

fn pay(debt: &mut u32, budget: &mut u32) {
    let paid = (*debt).min(*budget);
    (*debt, *budget) = (*debt - paid, *budget - paid);
}
