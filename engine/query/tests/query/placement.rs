//! Where rows run, with the emulator for a GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arrow::array::RecordBatch;
use arrow::buffer::Buffer;
use datafusion::execution::runtime_env::RuntimeEnvBuilder;
use datafusion::physical_plan::{ExecutionPlan, collect};
use datafusion::prelude::{SessionConfig, SessionContext};
use udftwin_project::Project;
use udftwin_query::functions::{Device, DeviceError, Kernel, Lane, Params};
use udftwin_query::{Options, Placement};

use crate::session::{REPOSITORY, assert_has, cells, has_emulator, run, session, set_table, with_udfs};

const QUERY: &str = "SELECT phone, phone_format(phone) FROM t";
const ROWS: usize = 20_000;

/// In batches of 500.
fn phones() -> Vec<RecordBatch> {
    let udf = Project::at(REPOSITORY).udf("phone_format").unwrap();
    let batches = udftwin_bench::realistic_batches(&udf.config.args, &udf.sampler().unwrap(), ROWS, 1);
    let all = udftwin_bench::resident_batch(&batches).unwrap();
    (0..ROWS).step_by(500).map(|start| all.slice(start, 500)).collect()
}

fn metric(plan: &Arc<dyn ExecutionPlan>, name: &str) -> usize {
    let own = plan
        .metrics()
        .filter(|_| plan.name() == "UdfGatherExec")
        .and_then(|metrics| metrics.sum_by_name(name));
    own.map_or(0, |own| own.as_usize())
        + plan.children().into_iter().map(|child| metric(child, name)).sum::<usize>()
}

/// Checks the rows and their order against the CPU's, and returns the batches gathered and the rows that
/// ran on the emulator, on the CPU, and again.
async fn counts(context: &SessionContext) -> ([usize; 4], Arc<dyn ExecutionPlan>) {
    let on_cpu = session(&["phone_format"], &Options::placed(Placement::Cpu));
    [context, &on_cpu].iter().for_each(|context| set_table(context, phones()));
    let plan = context.sql(QUERY).await.unwrap().create_physical_plan().await.unwrap();
    let result = collect(plan.clone(), context.task_ctx()).await.unwrap();
    assert_eq!(
        arrow::compute::concat_batches(&plan.schema(), &result).unwrap(),
        run(&on_cpu, QUERY).await.unwrap()
    );
    let names =
        ["batches", "phone_format.emulator_rows", "phone_format.cpu_rows", "phone_format.retried_rows"];
    (names.map(|name| metric(&plan, name)), plan)
}

fn from_rows(break_even_rows: usize) -> Options {
    Options { break_even_rows: Some(break_even_rows), ..Options::default().on_emulator() }
}

#[tokio::test]
async fn auto_gathers_batches_and_uses_the_device_from_the_break_even_on() {
    if !has_emulator() {
        return;
    }
    let cases = [
        (from_rows(ROWS), [1, ROWS, 0, 0]),
        (from_rows(ROWS + 1), [1, 0, ROWS, 0]),
        (Options { placement: Placement::Gpu, ..from_rows(ROWS + 1) }, [1, ROWS, 0, 0]),
        (Options { placement: Placement::Cpu, ..from_rows(1) }, [0, 0, ROWS, 0]),
    ];
    for (options, expected) in cases {
        assert_eq!(counts(&session(&["phone_format"], &options)).await.0, expected);
    }
}

#[tokio::test]
async fn explain_analyze_shows_where_this_querys_rows_ran() {
    if !has_emulator() {
        return;
    }
    let context = session(&["phone_format"], &from_rows(100));
    set_table(&context, phones());
    for _ in 0..2 {
        let plan = cells(
            &context,
            "EXPLAIN ANALYZE SELECT max(phone_format(phone)) FROM (SELECT * FROM t LIMIT 700)",
        )
        .await;
        for expected in
            ["phone_format on emulator from 100 rows", "emulator_rows=700", "cpu_rows=0", "deferred_rows=0"]
        {
            assert_has(&plan, expected);
        }
    }
}

#[tokio::test]
async fn gathered_batches_count_in_the_pool_and_shrink_to_fit_it() {
    if !has_emulator() {
        return;
    }
    const LIMIT: usize = 100_000;
    let runtime = RuntimeEnvBuilder::new().with_memory_limit(LIMIT, 1.0).build_arc().unwrap();
    let context =
        SessionContext::new_with_config_rt(SessionConfig::new().with_target_partitions(1), runtime.clone());
    let ([batches, on_device, ..], plan) =
        counts(&with_udfs(context, &["phone_format"], &from_rows(1))).await;
    assert!((2..ROWS / 500).contains(&batches) && on_device == ROWS, "{batches}");
    assert!((LIMIT / 2..=LIMIT).contains(&metric(&plan, "peak_bytes")));
    assert_eq!(runtime.memory_pool.reserved(), 0);
}

/// Gets the size of an allocation, or nothing for a launch, and may fail it.
type Fault = Arc<dyn Fn(Option<usize>) -> Result<(), DeviceError> + Send + Sync>;

struct Faulty<T: ?Sized>(Box<T>, Fault);

impl Device for Faulty<dyn Device> {
    fn new_lane(&self) -> Result<Box<dyn Lane>, DeviceError> {
        Ok(Box::new(Faulty(self.0.new_lane()?, self.1.clone())))
    }

    fn max_blocks(&self) -> usize {
        self.0.max_blocks()
    }
}

impl Lane for Faulty<dyn Lane> {
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError> {
        self.1(Some(bytes)).and_then(|()| self.0.reserve(slot, bytes))
    }

    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError> {
        self.1(Some(bytes.len())).and_then(|()| self.0.upload(slot, bytes))
    }

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError> {
        self.1(None).and_then(|()| self.0.launch(kernel, blocks, params))
    }

    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError> {
        self.0.download(wanted)
    }

    fn take_kernel_time(&mut self) -> Result<Option<Duration>, DeviceError> {
        self.0.take_kernel_time()
    }
}

fn failing(fault: impl Fn(Option<usize>) -> Result<(), DeviceError> + Send + Sync + 'static) -> Options {
    let fault: Fault = Arc::new(fault);
    let stand_in = Arc::new(move |emulator| Box::new(Faulty(emulator, fault.clone())) as Box<dyn Device>);
    Options { stand_in: Some(stand_in), ..Options::placed(Placement::Gpu) }
}

fn full_past(limit: usize) -> Options {
    failing(move |bytes| if bytes > Some(limit) { Err(DeviceError::OutOfMemory) } else { Ok(()) })
}

fn failing_launch(fails: fn(usize) -> bool) -> Options {
    let launches = AtomicUsize::new(0);
    failing(move |bytes| match bytes {
        None if fails(launches.fetch_add(1, Ordering::Relaxed)) => Err(DeviceError::Fault("planted".into())),
        _ => Ok(()),
    })
}

#[tokio::test]
async fn after_a_full_card_or_a_fault_no_row_is_lost_or_repeated() {
    if !has_emulator() {
        return;
    }
    let cases = [
        (full_past(50_000), [1, ROWS, 0, 0]),
        (full_past(0), [1, 0, ROWS, ROWS]),
        (failing_launch(|_| true), [1, 0, ROWS, ROWS]),
        // This is the kernel that writes, after the two that measure.
        (failing_launch(|launch| launch == 2), [1, 0, ROWS, ROWS]),
    ];
    for (options, expected) in cases {
        assert_eq!(counts(&session(&["phone_format"], &options)).await.0, expected);
    }
    let recovers = session(&["phone_format"], &failing_launch(|launch| launch == 0));
    assert_eq!([counts(&recovers).await.0, counts(&recovers).await.0], [[1, 0, ROWS, ROWS], [1, ROWS, 0, 0]]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 8)]
async fn sixteen_queries_at_once_give_what_one_does() {
    if !has_emulator() {
        return;
    }
    let query = "SELECT phone_format(phone) AS p, count(*) FROM t GROUP BY 1 ORDER BY 1";
    let flaky = failing_launch(|launch| launch % 7 == 6);
    for options in [Options::placed(Placement::Cpu), from_rows(1), flaky] {
        let context = SessionContext::new_with_config(SessionConfig::new().with_target_partitions(2));
        let context = with_udfs(context, &["phone_format"], &options);
        set_table(&context, phones());
        let alone = run(&context, query).await.unwrap();
        assert!(alone.num_rows() > ROWS / 2);
        let start = |_| {
            tokio::spawn({
                let context = context.clone();
                async move { run(&context, query).await }
            })
        };
        for result in futures::future::join_all((0..16).map(start)).await {
            assert_eq!(result.unwrap().unwrap(), alone);
        }
    }
}
