//! Long work as independent jobs that the caller runs wherever it likes.
//!
//! A procedure is ordinary `async` code that awaits jobs. [`Task`] polls it, hands out the jobs that it is
//! waiting for and wakes it with their results. Each result goes back to the place that asked for it, so
//! neither the number of workers nor the order in which they finish can change the answer.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::pin::Pin;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use futures_channel::oneshot;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::problem::{Problem, Result};

/// Data that many jobs share, and how a job is run on it.
pub trait Work: Serialize + DeserializeOwned + 'static {
    /// What is asked.
    type Job: Serialize + DeserializeOwned;
    /// What comes back.
    type Output: Serialize + DeserializeOwned;
    /// Runs one job, telling `progress` how far it is.
    fn run(&self, job: Self::Job, progress: &dyn Fn(Step)) -> Result<Self::Output>;
}

/// How far one job is.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Step {
    /// From 0 to 1.
    pub fraction: f64,
    /// Set by neural networks, once an epoch.
    pub epoch: Option<Epoch>,
}

/// One pass of a neural network over its rows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Epoch {
    /// From 1.
    pub number: usize,
    /// The mean log-loss on the training rows.
    pub loss: f64,
    /// The learning rate used.
    pub learning_rate: f64,
}

impl Step {
    /// `done` out of `all`.
    pub fn of(done: usize, all: usize) -> Self {
        Self { fraction: done as f64 / all.max(1) as f64, epoch: None }
    }
}

/// [`Work`] as a worker sees it: bytes in, bytes out.
pub trait Worksite {
    /// Runs an encoded job and encodes its result.
    fn run_encoded(&self, job: &[u8], progress: &dyn Fn(Step)) -> Vec<u8>;
    /// The shared data, for another worker.
    fn encode(&self) -> Vec<u8>;
}

impl<W: Work> Worksite for W {
    fn run_encoded(&self, job: &[u8], progress: &dyn Fn(Step)) -> Vec<u8> {
        encode(&self.run(decode(job), progress).map_err(|problem| serde_json::json!(problem).to_string()))
    }

    fn encode(&self) -> Vec<u8> {
        encode(self)
    }
}

/// Encodes a value for another instance of this same program.
pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

/// Decodes what [`encode`] made.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the bytes were made by this program")
}

/// A job's output, and how long it took. The time is reported and decides nothing.
pub struct Timed<T> {
    /// The output.
    pub value: T,
    /// As measured by whoever ran it.
    pub seconds: f64,
}

struct Waiting {
    is_urgent: bool,
    share: f64,
    label: Rc<str>,
    job: Box<dyn FnOnce() -> Vec<u8>>,
    reply: oneshot::Sender<Timed<Vec<u8>>>,
}

#[derive(Default)]
struct Schedule {
    waiting: Vec<Waiting>,
    done: f64,
}

/// The right to run jobs, carrying a share of the progress bar. Whatever is not spent counts as done
/// when it is dropped, so the bar only moves forward, even in a search of unknown length.
pub struct Budget<W> {
    schedule: Rc<RefCell<Schedule>>,
    share: f64,
    label: Rc<str>,
    is_urgent: bool,
    work: PhantomData<W>,
}

impl<W: Work> Budget<W> {
    /// Splits off `fraction` of what is left.
    pub fn take(&mut self, fraction: f64) -> Self {
        let share = self.share * fraction.clamp(0.0, 1.0);
        self.share -= share;
        Self {
            schedule: self.schedule.clone(),
            share,
            label: self.label.clone(),
            is_urgent: self.is_urgent,
            work: PhantomData,
        }
    }

    /// Divides the budget in proportion to `costs`.
    pub fn divide(mut self, costs: impl IntoIterator<Item = f64>) -> Vec<Self> {
        let costs: Vec<_> = costs.into_iter().collect();
        let mut left: f64 = costs.iter().sum();
        let mut part = |cost: f64| {
            let fraction = cost / left.max(f64::MIN_POSITIVE);
            left -= cost;
            self.take(fraction)
        };
        costs.into_iter().map(&mut part).collect()
    }

    /// As [`Budget::divide`], for a known number of parts.
    pub fn split<const N: usize>(self, costs: [f64; N]) -> [Self; N] {
        let mut parts = self.divide(costs).into_iter();
        costs.map(|_| parts.next().expect("each cost has its part"))
    }

    /// Divides the budget into `parts` equal ones.
    pub fn evenly(self, parts: usize) -> Vec<Self> {
        self.divide(std::iter::repeat_n(1.0, parts))
    }

    /// Names what its jobs are for, as progress events show it.
    pub fn labelled(mut self, label: &str) -> Self {
        self.label = label.into();
        self
    }

    /// Puts its jobs before all others, because more work waits on them.
    pub fn urgent(mut self) -> Self {
        self.is_urgent = true;
        self
    }

    /// Has `job` run and waits for its output.
    pub async fn run(self, job: W::Job) -> Result<Timed<W::Output>> {
        let (reply, answer) = oneshot::channel();
        let waiting = Waiting {
            is_urgent: self.is_urgent,
            share: self.share,
            label: self.label.clone(),
            job: Box::new(move || encode(&job)),
            reply,
        };
        self.schedule.borrow_mut().waiting.push(waiting);
        let Timed { value, seconds } = answer.await.expect("the task outlives its procedure");
        let output: Result<W::Output, String> = decode(&value);
        let value = output
            .map_err(|problem| serde_json::from_str::<Problem>(&problem).expect("a worker wrote it"))?;
        Ok(Timed { value, seconds })
    }
}

impl<W> Drop for Budget<W> {
    fn drop(&mut self) {
        self.schedule.borrow_mut().done += self.share;
    }
}

/// A job on its way to a worker.
#[derive(Serialize, Tsify)]
pub struct Ticket {
    /// To be quoted in [`Task::deliver`].
    pub id: u32,
    /// Its share of the whole task.
    pub share: f64,
    /// What it is for.
    pub label: String,
    /// For [`Worksite::run_encoded`].
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub job: Vec<u8>,
}

/// A procedure in progress.
pub struct Task<T> {
    /// What its jobs run on.
    pub worksite: Rc<dyn Worksite>,
    procedure: Pin<Box<dyn Future<Output = Result<T>>>>,
    schedule: Rc<RefCell<Schedule>>,
    running: BTreeMap<u32, oneshot::Sender<Timed<Vec<u8>>>>,
    issued: u32,
}

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<T: 'static> Task<T> {
    /// A task that will run `procedure` on `work`.
    pub fn new<W: Work, F: Future<Output = Result<T>> + 'static>(
        work: W,
        procedure: impl FnOnce(Rc<W>, Budget<W>) -> F,
    ) -> Self {
        let (work, schedule) = (Rc::new(work), Rc::<RefCell<Schedule>>::default());
        let budget = Budget {
            schedule: schedule.clone(),
            share: 1.0,
            label: "".into(),
            is_urgent: false,
            work: PhantomData,
        };
        Self {
            worksite: work.clone(),
            procedure: Box::pin(procedure(work, budget)),
            schedule,
            running: BTreeMap::new(),
            issued: 0,
        }
    }

    /// The same task with its result passed through `convert`.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U + 'static) -> Task<U> {
        let Self { worksite, procedure, schedule, running, issued } = self;
        Task {
            worksite,
            procedure: Box::pin(async move { procedure.await.map(convert) }),
            schedule,
            running,
            issued,
        }
    }

    /// Runs the procedure as far as the results delivered allow, and gives its result once it has ended.
    pub fn advance(&mut self) -> Option<Result<T>> {
        let woken = Arc::new(Woken(AtomicBool::new(true)));
        let waker = Waker::from(woken.clone());
        while woken.0.swap(false, Ordering::Relaxed) {
            if let Poll::Ready(result) = self.procedure.as_mut().poll(&mut Context::from_waker(&waker)) {
                return Some(result);
            }
        }
        None
    }

    /// The number of jobs that could start now.
    pub fn waiting(&self) -> usize {
        self.schedule.borrow().waiting.len()
    }

    /// The share of the task that is finished, running jobs aside.
    pub fn done(&self) -> f64 {
        self.schedule.borrow().done
    }

    /// Hands out the largest waiting job, urgent ones first, so that small ones are left to fill the end.
    pub fn next_job(&mut self) -> Option<Ticket> {
        let waiting = &mut self.schedule.borrow_mut().waiting;
        let priority = |&at: &usize| (waiting[at].is_urgent, super::math::order_of(waiting[at].share));
        let next = (0..waiting.len()).rev().max_by_key(priority)?;
        let Waiting { share, label, job, reply, .. } = waiting.remove(next);
        self.issued += 1;
        self.running.insert(self.issued, reply);
        Some(Ticket { id: self.issued, share, label: label.to_string(), job: job() })
    }

    /// Takes a job's encoded result.
    pub fn deliver(&mut self, id: u32, output: Vec<u8>, seconds: f64) {
        // The procedure may have given up on this job because a sibling failed.
        let _ = self.running.remove(&id).map(|reply| reply.send(Timed { value: output, seconds }));
    }

    /// Runs every job here, one after another.
    pub fn run_here(mut self) -> Result<T> {
        loop {
            if let Some(result) = self.advance() {
                return result;
            }
            let ticket = self.next_job().expect("an unfinished procedure waits for a job");
            let output = self.worksite.run_encoded(&ticket.job, &|_| {});
            self.deliver(ticket.id, output, 0.0);
        }
    }
}
