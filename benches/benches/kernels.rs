//! Each kernel beside its peer, on one thread.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode, Throughput};
use warband_astar::PathFinder;
use warband_benches::crowd::{AGENTS, Crowd, Orca, Separation, TICKS};
use warband_benches::maps::{BenchMap, Pair};
use warband_benches::peer;
use warband_benches::routes::Router;
use warband_flowfield::{Field, PortalGraph};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn main() -> ExitCode {
    let maps = match BenchMap::from_environment() {
        Ok(maps) => maps,
        Err(error) => {
            eprintln!("{error}");
            return ExitCode::from(2);
        }
    };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread();
    one_thread.build_global().expect("nothing has used rayon yet");
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    for map in &maps {
        astar(&mut criterion, map);
        long_routes(&mut criterion, map);
        fields(&mut criterion, map);
    }
    let mut group = group(&mut criterion, "separation", AGENTS * TICKS as usize);
    crowd::<Separation>(&mut group, "warband");
    crowd::<Orca>(&mut group, "dodgy_2d");
    group.finish();
    criterion.final_summary();
    ExitCode::SUCCESS
}

fn group<'a>(criterion: &'a mut Criterion, name: &str, elements: usize) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(elements as u64));
    group
}

fn each_pair<T>(group: &mut Group, name: &str, pairs: &[Pair], mut plan: impl FnMut(Pair) -> T) {
    if !pairs.is_empty() {
        group.bench_function(name, |bencher| {
            bencher.iter(|| pairs.iter().for_each(|&pair| drop(black_box(plan(pair)))));
        });
    }
}

fn peer_astar(group: &mut Group, map: &BenchMap, pairs: &[Pair]) {
    each_pair(group, "pathfinding", pairs, |(start, goal)| {
        peer::astar_length(&map.flat, start, goal)
    });
}

fn astar(criterion: &mut Criterion, map: &BenchMap) {
    let mut finder = PathFinder::default();
    for (kind, pairs) in [
        ("short", map.short_pairs(500)),
        ("detour", map.detour_pairs(100)),
        ("all", map.sampled_queries(20)),
    ] {
        let mut group = group(criterion, &format!("astar-{kind}/{}", map.name), pairs.len());
        each_pair(&mut group, "warband", &pairs, |(start, goal)| {
            finder.find(&map.costs, start, [goal])
        });
        peer_astar(&mut group, map, &pairs);
    }
}

fn long_routes(criterion: &mut Criterion, map: &BenchMap) {
    let (pairs, costs) = (map.long_queries(10), &map.costs);
    let (mut router, graph) = (Router::new(costs), PortalGraph::new(costs));
    let mut group = group(criterion, &format!("long-route/{}", map.name), pairs.len());
    each_pair(&mut group, "warband", &pairs, |(start, goal)| graph.route(costs, start, goal));
    each_pair(&mut group, "with-field", &pairs, |pair| router.route(pair));
    peer_astar(&mut group, map, &pairs);

    let storm = map.long_queries(1000);
    group.throughput(Throughput::Elements(storm.len() as u64));
    group.bench_function("storm", |bencher| bencher.iter(|| router.storm(&storm)));
    group.throughput(Throughput::Elements(1));
    group.bench_function("prepare", |bencher| bencher.iter(|| PortalGraph::new(costs)));
}

fn fields(criterion: &mut Criterion, map: &BenchMap) {
    let (pairs, costs) = (map.long_queries(3), &map.costs);
    let mut group = group(criterion, &format!("field/{}", map.name), pairs.len());
    each_pair(&mut group, "warband", &pairs, |(_, goal)| Field::whole(costs, goal));
    each_pair(&mut group, "pathfinding", &pairs, |(_, goal)| peer::dijkstra_field(&map.flat, goal));
}

fn crowd<C: Crowd>(group: &mut Group, name: &str) {
    let mut walked = None;
    group.bench_function(name, |bencher| {
        let walk = |mut crowd: C| {
            (0..TICKS).for_each(|_| crowd.step());
            walked = Some(crowd);
        };
        bencher.iter_batched(|| C::new(AGENTS), walk, BatchSize::PerIteration);
    });
    if let Some(crowd) = walked {
        let (overlap, pace) = (crowd.worst_overlap(), crowd.pace(TICKS));
        println!("{name} after {TICKS} ticks: worst overlap {overlap:.3} tiles, pace {pace:.2}\n");
    }
}
