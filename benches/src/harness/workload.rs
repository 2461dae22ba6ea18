//! A row before it is run: a name, and a way to make its inputs and sides.

use super::row::{Row, Runner};

/// A row of the table. Its inputs are made only when it is run.
pub struct Workload {
    /// The group, a slash, and the job.
    pub name: String,
    /// `f32` or `f64`.
    pub precision: &'static str,
    enter: Box<dyn Fn(Row)>,
}

impl Workload {
    /// The name with the precision, which no other row has.
    pub fn id(&self) -> String {
        format!("{}/{}", self.name, self.precision)
    }

    /// The name of a group picks just that group. Any other filter picks the rows whose ids contain it.
    pub fn is_picked_by(&self, filter: &str, all: &[Self]) -> bool {
        if all.iter().any(|workload| workload.group() == filter) {
            self.group() == filter
        } else {
            self.id().contains(filter)
        }
    }

    /// Makes the inputs, and hands the sides to `runner`.
    pub fn run(&self, runner: &mut dyn Runner) {
        (self.enter)(Row::new(self, runner));
    }

    fn group(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }
}

/// The rows of one precision, as they are declared.
pub struct Workloads {
    precision: &'static str,
    list: Vec<Workload>,
}

impl Workloads {
    pub fn of<T>() -> Self {
        Self { precision: std::any::type_name::<T>(), list: Vec::new() }
    }

    pub fn add(&mut self, name: impl Into<String>, enter: impl Fn(Row) + 'static) {
        self.list.push(Workload { name: name.into(), precision: self.precision, enter: Box::new(enter) });
    }

    pub fn finish(self) -> Vec<Workload> {
        self.list
    }
}
