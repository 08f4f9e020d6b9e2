//! The many layouts of graphs, cities, items and sums: each reads rightly, or names the flag to give.

use crate::*;

/// What a link would hold, which must itself read as the same.
#[track_caller]
fn essence(command: &str, text: &str) -> String {
    let bare = |input: &Input| load(input).essentials();
    let once = bare(&input(command, text));
    assert_eq!(bare(&once), once, "{text}");
    format!("{}{}", once.get(TEXT), once.get("capacity"))
}

#[track_caller]
fn assert_same(command: &str, clean: &str, others: &[&str]) {
    let read = |text: &&str| {
        input(command, text).load().map(|_| essence(command, text)).map_err(|it| it.to_string())
    };
    let expected = Ok(essence(command, clean));
    let wrong: Vec<_> =
        others.iter().map(|text| (text, read(text))).filter(|it| it.1 != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}\nshould be {expected:?}");
}

fn value(command: &str, text: &str) -> String {
    let instance = case(command, text);
    solve(&*instance.solver(Want::First), Want::First).1.unwrap_or_default()
}

#[test]
fn a_graph_is_the_same_in_every_format() {
    let numbered = [
        "1 2\n2 3\n3 4\n4 1\n1 3",
        "4 5\n1 2\n2 3\n3 4\n4 1\n1 3",
        "4\n5\n1 2\n2 3\n3 4\n4 1\n1 3",
        "4\n1 2\n2 3\n3 4\n4 1\n1 3",
        "My graph\nc by hand\n1 2 0.5\n2 3 7\n3 4 1\n4 1 1\n1 3 2",
        "1 2 {}\n2 3 {'weight': 3, 'k': 1}\n3 4 {}\n4 1 {}\n1 3 {}",
        "weight,target,source\n9,1,2\n9,2,3\n9,3,4\n9,4,1\n9,1,3",
        "1-2\n2-3\n3-4\n4-1\n1-3",
        "1-2, 2-3, 3-4, 4-1, 1-3",
        "4\n5\n1 2\n2 3\n3 4\n4 1\n1 3\n3",
        "id,u,v\n1,1,2\n2,2,3\n3,3,4\n4,4,1\n5,1,3",
        ",0,1\n0,1,2\n1,2,3\n2,3,4\n3,4,1\n4,1,3",
        "4 5\n1 2\n2 3\n3 4\n4 1\n1 3\n0 0",
        "V = {1,2,3,4}\nE = {{1,2},{2,3},{3,4},{4,1},{1,3}}",
        "Vertex 1: 2 3 4\nVertex 2: 3\nVertex 3: 4",
        "     [,1] [,2] [,3] [,4]\n[1,] 0 1 1 1\n[2,] 1 0 1 0\n[3,] 1 1 0 1\n[4,] 1 0 1 0",
        "[(1, 2, {'weight': 3}), (2, 3, {}), (3, 4, {}), (4, 1, {}), (1, 3, {})]",
        "1 -- 2\n2 -- 3\n3 -- 4\n4 -- 1\n1 -- 3",
        "1.0,2.0\n2.0,3.0\n3.0,4.0\n4.0,1.0\n1.0,3.0",
        "n = 4\nedges = [(1, 2), (2, 3), (3, 4), (4, 1), (1, 3)]",
        "(1, 2)\n(2, 3)\n(3, 4)\n(4, 1)\n(1, 3)",
        "1: 2 3 4\n2: 1 3\n3: 1 2 4\n4: 1 3",
        "1: 2, 3, 4\n2: 3\n3: 4",
        "1 2 3 4\n2 3\n3 4\n4",
        "4 5\n2 3 4\n1 3\n1 2 4\n1 3",
        "0 1 1 1\n1 0 1 0\n1 1 0 1\n1 0 1 0",
        "4\n0111\n1010\n1101\n1010",
        "0,5,2,1\n0,0,1,0\n0,0,0,9\n0,0,0,0",
        ",1,2,3,4\n1,,x,x,x\n2,x,,x,\n3,x,x,,x\n4,x,,x,",
        "[[0, 1, 1, 1], [1, 0, 1, 0], [1, 1, 0, 1], [1, 0, 1, 0]]",
        "p col 4 10\nd 2 1\nx x 1\nv 1 0 0\ne 1 2 7\ne 2 3\ne 3 4\ne 4 1\ne 1 3",
        "c PACE\np tw 4 5\n1 2\n2 3\n3 4\n4 1\n1 3",
        "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 5\n2 1 .5\n3 2 1\n4 3 1\n4 1 1\n3 1 1",
        "TYPE : HCP\nDIMENSION : 4\nEDGE_DATA_SECTION\n1 2\n2 3\n3 4\n4 1\n1 3\n-1\nEOF",
        "DIMENSION: 4\nEDGE_DATA_FORMAT: ADJ_LIST\nEDGE_DATA_SECTION\n1 2 3 4 -1\n3 2 4 -1\n-1",
    ];
    assert_same("color", GRAPH, &numbered);
    assert_same("hamilton", GRAPH, &numbered);
    let named = [
        "A B\nB C\nC D\nD A\nA C\nE",
        "Borders of my map\nA,B\nB,C\nC,D\nD,A\nA,C\nE,",
        "Survey report\nDetails;Values\nfrom;to\nA;B\nB;C\nC;D\nD;A\nA;C\nE;",
        "A - B\nB - C\nC - D\nD - A\nA - C\nE",
        "A->B\nB->C\nC->D\nD->A\nA->C\nE",
        "A B 4\nB C 1\nC D 1\nD A 2\nA C 1\nE",
        "A: B, C, D\nB: A, C\nC: A, B, D\nD: A, C\nE:",
        "A B C D\nB C\nC D\nD\nE",
        "u v\nA B\nB C\nC D\nD A\nA C\nE\nEND",
        "\"\",\"V1\",\"V2\"\n1,A,B\n2,B,C\n3,C,D\n4,D,A\n5,A,C\n6,E,",
        "A: B, C, D\nB: A and C\nC: D\nD: A, C\nE: none",
        "Vertex,Adjacent\nA,B C D\nB,C\nC,D\nD,A\nE,",
        "{'A': {'B': 3, 'C': 1, 'D': 1}, 'B': {'C': {'weight': 3}}, 'C': [('D', 1)], 'D': {}, 'E': {}}",
        "Region,Neighbours\nA,\"B, C, D\"\nB,C\nC,D\nD,A\nE,none",
        "graph = {\n'A': ['B', 'C', 'D'],\n'B': ['C'], 'C': ['D'], 'D': [], 'E': []}",
        "vertices: A B C D E\nA B\nB C\nC D\nD A\nA C",
        "  A B C D E\nA 0 1 1 1 0\nB 1 0 1 0 0\nC 1 1 0 1 0\nD 1 0 1 0 0\nE 0 0 0 0 0",
        ",E,B,C,D,A\nA,0,1,1,1,0\nB,0,0,1,0,1\nC,0,1,0,1,1\nD,0,0,1,0,1\nE,0,0,0,0,0",
    ];
    assert_same("color", named[0], &named);
    assert!(essence("color", named[0]).ends_with("\"D\": [\"A\", \"C\"],\n\"E\": []\n}"));
}

#[test]
fn names_are_kept_exactly() {
    let cases: [(&str, &str, &[&str]); _] = [
        (
            "color vertices=listed",
            "New York,new york\nnew york,Saint-Ouen\n",
            &["New York", "new york", "Saint-Ouen"],
        ),
        ("color", "c d\nd e\ne p\n", &["c", "d", "e", "p"]),
        ("color", "New York - Ohio\nOhio - West Virginia", &["New York", "Ohio", "West Virginia"]),
        ("color", "1. A B\n2. B C", &["A", "B", "C"]),
        (
            "tsp",
            "Capital,Lat,Lon\nBerlin,52,13\nBern,47,7\nRome,42,12",
            &["Berlin", "Bern", "Rome"],
        ),
        (
            "knapsack capacity=5",
            "item,weight,value\n#2 pencil,1,2\n# no,1,1\nB,1,1",
            &["#2 pencil", "B"],
        ),
        ("color", "0 1\n1 2\n", &["0", "1", "2"]),
        ("hamilton", "30 007\n007 20\n20 30\n", &["007", "20", "30"]),
        ("tsp", ",X,Y,Z\nX,0,4,9\nY,4,0,6\nZ,9,6,0\n", &["X", "Y", "Z"]),
        ("tsp", "San José 0 1 2\nOslo 1 0 3\nRio 2 3 0\n", &["San José", "Oslo", "Rio"]),
        ("tsp", "id,name,y,x\n1,\"a \"\"b\"\"\",0,0\n2,#2,0,1\n3,c,5,5", &["a \"b\"", "#2", "c"]),
        ("knapsack capacity=5", "name weight value\ntin can 1 2\nC 3 4\n", &["tin can", "C"]),
    ];
    for (command, text, names) in cases {
        essence(command, text);
        assert_eq!(
            input(command, text).load().unwrap().problem.instance.own_names().unwrap(),
            names
        );
    }
}

#[test]
fn cities_are_the_same_in_every_format() {
    assert_same(
        "tsp",
        "0 10 15 20\n10 0 35 25\n15 35 0 30\n20 25 30 0",
        &[
            "Distances in 2024 km\n4\n- 10 15 20\n10 - 35 25\n15 35 - 30\n20 25 30 -",
            ",10,15,20\n10,,35,25\n15,35,,30\n20,25,30,",
            "km;1;2;3;4\n1;0;10,0;15;20\n2;10;0;35;25\n3;15;35;0;30\n4;20;25;30;0",
            "1 2 3 4\n1 0 10 15 20\n2 10 0 35 25\n3 15 35 0 30\n4 20 25 30 0",
            "0\n10 0\n15 35 0\n20 25 30 0",
            "10\n15 35\n20 25 30",
            "10 15 20\n35 25\n30",
            "- 10 15 20\n- - 35 25\n- - - 30\n- - - -",
            "D = [0 10 15 20; 10 0 35 25; 15 35 0 30; 20 25 30 0];",
            "int d[4][4] = { {0, 10, 15, 20}, {10, 0, 35, 25},\n{15, 35, 0, 30}, {20, 25, 30, 0} };",
            "data[\"d\"] = [[0, 10, 15, 20], [10, 0, 35, 25], [15, 35, 0, 30], [20, 25, 30, 0]]\ndata[\"depot\"] = 0",
            "1 2 {'weight': 10}\n1 3 {'weight': 15}\n1 4 {'weight': 20}\n2 3 {'weight': 35}\n2 4 {'weight': 25}\n3 4 {'weight': 30}",
            "0 10 15 20\n0 35 25\n0 30\n0",
            "0,10,15,20\n,0,35,25\n,,0,30\n,,,0",
            "d = np.array([[np.inf, 10, 15, 20], [10, np.inf, 35, 25],\n[15, 35, 0, 30], [20, 25, 30, 0]])",
            "from,to,km\n1,2,10\n1,3,15\n1,4,20\n2,3,35\n2,4,25\n3,4,30",
            "4 6\n1 2 10\n1 3 15\n1 4 20\n2 3 35\n2 4 25\n3 4 30",
        ],
    );
    assert_same(
        "tsp",
        ",A,B,C\nA,0,1,2\nB,1,0,3\nC,2,3,0",
        &[
            "A B C\n0 1 2\n1 0 3\n2 3 0",
            "A B 1\nA C 2\nB C 3",
            "A,B,note,from,C\n0,1,ok,A,2\n1,0,,B,3\n2,3,ok,C,0\n3,4,,Total,5",
            ",C,A,B\nA,2,,1\nB,3,1,\nC,,2,3",
        ],
    );
    let points = "0 0\n3 0\n3 4\n0 4";
    assert_same(
        "tsp",
        points,
        &[
            "4\n0,0\n3,0\n3,4\n0,4",
            "1 0 0\n2 3 0\n3 3 4\n4 0 4",
            ",0,1\n0,0,0\n1,3,0\n2,3,4\n3,0,4",
            "1: (0, 0)\n2: (3, 0)\n3: (3, 4)\n4: (0, 4)",
            "x,y\n0,0\n3,0\n3,4\n0,4\nAverage,1.5",
            "demand,Y,X\n7,0,0\n7,0,3\n7,4,3\n7,4,0",
            "# y x\n0 0\n0 3\n4 3\n4 0",
            "[(0, 0), (3, 0), (3, 4), (0, 4)]",
            "[{\"x\": 0, \"y\": 0}, {\"x\": 3, \"y\": 0}, {\"y\": 4, \"x\": 3}, {\"x\": 0, \"y\": 4}]",
        ],
    );
    assert_eq!(value("tsp", points), "14");
    // Three quarters of a great circle, each 6371.0088 π / 2.
    assert_eq!(value("tsp", "lon,lat\n0,0\n90,0\n0,90"), "30022.671");
    assert_eq!(value("tsp", "0,0.1,7\n9,0,0.30000000000000004\n1.0000000000000002,8,0"), "1.4");
}

#[test]
fn items_are_the_same_in_every_format() {
    assert_same(
        "knapsack",
        KNAPSACK,
        &[
            "items,capacity\n4,15\nweight,value\n2,10\n4,10\n6,12\n9,18",
            "# weight value\n4 15\n2 10\n4 10\n6 12\n9 18",
            "weight value\n4 15\n2 10\n4 10\n6 12\n9 18",
            "Capacity: 15 kg\nItem;Weight (kg);Value/kg;Value ($)\n1;2;5;$10\n2;4;2,5;$10\n3;6;2;$12\n4;9;2;$18\nTotal;21;;50",
            "cost,profit,budget\n2,10,15\n4,10,\n6,12,\n9,18,",
            "4\n1 10 2\n2 10 4\n3 12 6\n4 18 9\n15",
            "4 15\nvalues\n10 10 12 18\nweights\n2 4 6 9",
            "n = 4, W = 15\nweights: 2, 4, 6, 9\nprofits: 10, 10, 12, 18",
            "wt = [2, 4, 6, 9]\nval = [10, 10,\n12, 18]\nW = 15",
            "{\"capacity\": 15, \"items\": [{\"w\": 2, \"v\": 10}, {\"w\": 4, \"v\": 10}, {\"w\": 6, \"v\": 12}, {\"w\": 9, \"v\": 18}]}",
            "n=4, m=15, (p1,p2,p3,p4)=(10,10,12,18), (w1,w2,w3,w4)=(2,4,6,9)",
            "int val[] = {10, 10, 12, 18};\nint wt[] = {2, 4, 6, 9};\nint W = 15;",
            "w <- c(2,4,6,9)\np <- c(10,10,12,18)\ncap = 15",
            "items = [(2, 10), (4, 10), (6, 12), (9, 18)]  # (weight, value)\ncapacity = 15",
            "capacity 15\n   weight  value\n0 2 10\n1 4 10\n2 6 12\n3 9 18",
            "cap,15\nitem,weight,value\n1,2,10\n2,4,10\nSubtotal,6,20\n3,6,12\n4,9,18\n,21,50",
            "cap,15\nItem,1,2,3,4,Total\nWeight,2,4,6,9,21\nValue,10,10,12,18,50",
        ],
    );
    assert_same(
        "knapsack",
        "2 5\ntent 9 4\ngas stove 3 2",
        &[
            "max weight,5\nitem,tent,gas stove\nweight,4,2\nvalue,9,3",
            "limit: 5\nName,Weight,Price\ntent,4,9\ngas stove,2,3",
        ],
    );
}

#[test]
fn two_readings_are_refused_until_a_flag_picks_one() {
    let ring = "0 21 0 25\n21 0 34 0\n0 34 0 18\n25 0 18 0";
    let cases = [
        ("tsp", ring, [("zero=cost", "39"), ("zero=missing", "98")]),
        ("tsp", "0 1 -1\n1 0 2\n4 2 0", [("negative=cost", "2"), ("negative=missing", "7")]),
        ("tsp", "1 5\n4 9", [("layout=matrix", "9"), ("layout=points", "10")]),
        (
            "tsp",
            "A B 1\nB A 9\nB C 1\nA C 1",
            [("layout=roads", "3"), ("layout=one-way-roads", "")],
        ),
        ("tsp", "0\t1,200\n1,200\t0", [("decimal=point", "2400"), ("decimal=comma", "2.4")]),
        (
            "knapsack",
            "3 9\n1 2 8\n5 4 3",
            [("layout=values-weights", "10"), ("layout=weights-values", "9")],
        ),
        (
            "knapsack",
            "2 5\n2 60\n3 70",
            [("layout=value-weight", "0"), ("layout=weight-value", "130")],
        ),
        (
            "knapsack capacity=3",
            "value,weight,volume\n5,3,4",
            [("weight-column=weight", "5"), ("weight-column=volume", "0")],
        ),
        ("color", "4 3\n1 3\n1 4\n2 3", [("first-line=counts", "2"), ("first-line=data", "3")]),
        ("color", "a b c\nb c d", [("layout=edges", "2"), ("layout=adjacency", "3")]),
        ("color", "0 1 5\n2 0 3\n2 2 0", [("layout=edges", "2"), ("layout=matrix", "3")]),
        ("color", "Nice Paris\nOslo\nBern", [("first-line=title", "1"), ("first-line=data", "2")]),
    ];
    for (command, text, readings) in cases {
        let message = input(command, text).load().expect_err(text).to_string();
        for (field, expected) in readings {
            let flag = format!("--{}", field.split_once('=').unwrap().0);
            assert!(message.starts_with("line ") && message.contains(&flag), "{text}: {message}");
            assert_eq!(value(&format!("{command} {field}"), text), expected, "{text}: {field}");
        }
    }
    let gaps = "1 2\n2 4\n4 1";
    assert!(input("hamilton", gaps).load().unwrap_err().to_string().contains("--vertices listed"));
    assert_eq!(
        ["listed", "all"].map(|it| input(&format!("hamilton vertices={it}"), gaps)
            .load()
            .unwrap()
            .problem
            .instance
            .size()),
        [Some(3), Some(4)]
    );
    let arcs = "A -> B\nB -> C\nC -> A";
    assert!(input("hamilton", arcs).load().unwrap_err().to_string().contains("--undirected"));
    assert!(input("hamilton undirected=yes", arcs).load().is_ok());
}

#[test]
fn a_zero_needs_no_flag_where_it_changes_nothing() {
    assert_eq!(value("tsp", "0 0 5\n0 0 5\n5 5 0"), "10");
    assert_eq!(value("tsp", "0 1 0\n9 0 1\n1 9 0"), "3");
}

#[test]
fn what_is_damaged_or_foreign_is_refused_with_its_line() {
    for (command, text, cause) in [
        ("color", "p edge 4 6\ne 1 2\ne 1 3\ne 1 4\ne 2 3", "line 1: it announces 6 edges"),
        ("color", "5 9\n1 2\n2 3\n3 4", "more edges than follow"),
        ("color", "DIMENSION: 3\nEDGE_DATA_SECTION\n1 2\n2 3", "line 4: the edges do not end"),
        (
            "color",
            "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1",
            "line 2: it announces 2",
        ),
        ("color", "graph G {\na -- b\n}", "line 1: this is DOT"),
        ("color", "1 2\n2 3\n3 l\n3 4", "line 3: \"l\" is not a whole number"),
        ("color", "A B\nB M\u{fffd}ller", "--encoding"),
        ("tsp", "0,1,2\n1,0,3\n2", "line 3: there is no cost from 3 to 2"),
        ("tsp", "x,y\n0,0\n1,\n2,2", "line 3"),
        ("tsp", "name,x,y\nA,n/a,0\nB,1,1\nC,2,2", "line 2"),
        ("tsp", "A 0 1 2x\nB 1 0 3\nC 2 3 0", "line 1"),
        ("tsp", ",A,B,C\nA,0,#REF!,2\nB,1,0,3\nC,2,3,0", "line 2: \"#REF!\" is not a number"),
        ("tsp", ",A,B,C\nA,0,1,2\nB,1,0,3", "line "),
        ("color", "0,1,1,1\n1,0,1,0\n1,1,0,1", "line 1: this row has 4 numbers"),
        ("color", "1 2x\n2 3\n3 4\n4 1", "line 1: \"2x\" is not a whole number"),
        (
            "color",
            "Perth Hobart\nHobart Darwin\nDarwin perth",
            "line 3: \"perth\" looks like \"Perth\"",
        ),
        (
            "tsp",
            "CUST NO. X Y DEMAND\n0 0 0 0\n1 3 0 10\n2 3 4 20\n3 0 4 9\n4 1 1 1\n5 2 2 2",
            "line 2: this row does not have a cell",
        ),
        ("tsp", "A,0,\nB,3,0\nC,3,4\nD,0,4", "line 1: a coordinate is missing"),
        ("tsp", "Stadt;Breite;Länge\nA;52;13\nB;53;9\nC;48;11", "line 1: these headings"),
        ("tsp", "A,B,1,5\nB,C,2,5\nC,A,3,5", "line 1"),
        ("tsp", "from,to,km,oneway\nA,B,1,yes\nB,C,1,yes\nA,C,1,yes", "--layout one-way-roads"),
        ("tsp", "1.0e+03 *\n0 1.0\n1.0 0", "line 1: this factor"),
        ("knapsack capacity=9", "item,weight,enjoyment\nA,1,6\nB,2,9", "line 1: these headings"),
        ("knapsack capacity=9", "item,weight,price/kg\nA,1,6\nB,2,9", "--value-column"),
        ("knapsack capacity=9", "item,weight,value per kg\nA,1,6\nB,2,9", "line 1"),
        (
            "knapsack capacity=9",
            "v = [1, 2]\nw = [3, 4]\ncounts = [5, 1]",
            "line 3: each item is taken once",
        ),
        ("knapsack capacity=9", "A,1,$6\nB,2,$9", "--layout weight-value"),
        ("knapsack", "Capacity: 3 kg\nitem,weight (g),value\nA,500,60", "the weights are in g"),
        ("color", "0 -> 1 -> 2\n1 -> 0 -> 2", "--layout adjacency"),
        ("color", "edge(1,2).\nedge(2,3).\nedge(3,1).", "line "),
        ("color", "V = {a, b, c}\nE = {ab, bc}", "line 2"),
        ("color", "AB\nBC\nCA", "no line has an edge"),
        ("color", "graph = [[1,3],[0,2],[1,3],[0,2]]", "--layout adjacency"),
        ("color", "A:\n  - B\n  - C\nB:\n  - C", "line 2"),
        ("color", "2\n3 3\n1 2\n2 3\n1 3\n4 2\n1 2\n3 4", "only one graph"),
        ("color", "source,target,adjacent\nA,B,1\nA,C,0", "line 3"),
        (
            "hamilton",
            "Source,Target,Type\nA,B,Directed\nB,C,Directed\nA,C,Directed",
            "--undirected",
        ),
        ("tsp", "lat,lon\n0,0\n120,3\n2,2", "line 3: a latitude"),
        ("tsp", "9\n0 0\n3 4\n1 1", "line 1: this"),
        ("knapsack", "item,weight,value\na,1,2", "--capacity"),
        ("knapsack capacity=3", "item,weight,value\na,1,2\nb,,3", "line 3"),
        (
            "knapsack capacity=3",
            "item,weight,value,quantity\na,1,2,4",
            "line 2: each item is taken once",
        ),
        ("knapsack", "2 9\nvalues 1 2\nweights 3", "line 3: there are 2 values, but 1 weight"),
    ] {
        let message = input(command, text).load().expect_err(text).to_string();
        assert!(message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn a_reading_says_how_it_read_and_what_it_left_out() {
    let told = |command, text| {
        let Case { how, warnings, .. } = input(command, text).load().unwrap();
        joined([how].into_iter().chain(warnings), " | ")
    };
    assert_eq!(
        told("color", "p edge 2 2\ne 1 2\ne 2 2"),
        "2 vertices and 1 edge, from a DIMACS file | line 3: a vertex is joined to itself; 1 such edge ignored"
    );
    assert_eq!(
        told("knapsack capacity=4", "Item,Size,Profit\na,1,2\nTotal,1,2"),
        "1 item and a capacity of 4, from the columns Profit and Size | line 3 is left out, as it is a total"
    );
    assert_eq!(told("tsp", "# caf\u{fffd}\n0 1\n1 0"), "2 cities, from a matrix of costs");
}

#[test]
fn sums_are_exact_however_they_are_typed() {
    let sum = |weights: &str, target: &str| {
        let input = Input::of("subset-sum").with("weights", weights).with("target", target);
        input
            .load()
            .map(|it| solve(&*it.solver(Want::All), Want::All).0)
            .map_err(|it| it.to_string())
    };
    for (weights, target) in [
        ("0.1 0.25 0.2", "0.3"),
        ("{1, 5, 2}", "3"),
        ("1,5,2", "3.0"),
        ("1 200; 7; 2 500", "3700"),
        ("[1] 1 5 2", "3"),
        ("w = c(1,5,2)", "3"),
        ("$1,000.50 7 2", "1002.5"),
        ("0,1 0,5 0,2", "0,3"),
    ] {
        assert_eq!(sum(weights, target).unwrap(), ["[1,3]"], "{weights}");
    }
    assert!(sum("1,200 3", "3").unwrap_err().contains("--decimal"));
    assert!(sum("1,2 3", "3").unwrap_err().contains("--decimal"));
    assert!(sum("1e30 0.5", "3").unwrap_err().contains("limit"));
}

#[test]
fn a_random_graph_reads_back_from_each_format() {
    let mut random = Rng::with_seed(5);
    for _ in 0..200 {
        let size = random.usize(4..10);
        let pairs = (1..=size).flat_map(|from| (1..from).map(move |to| (from, to)));
        let edges: Vec<_> = pairs.filter(|(from, to)| from - to == 1 || random.bool()).collect();
        let (gap, ending) = (
            random.choice([" ", "\t", ",", ", ", ";"]).unwrap(),
            random.choice(["\n", "\r\n"]).unwrap(),
        );
        let lines =
            |lead: &str| joined(edges.iter().map(|(a, b)| format!("{lead}{a}{gap}{b}")), ending);
        let joins = |a: usize, b: usize| edges.contains(&(a.max(b), a.min(b)));
        let rows = |row: &dyn Fn(usize) -> String| joined((1..=size).map(row), ending);
        let matrix = rows(&|a| joined((1..=size).map(|b| u8::from(joins(a, b))), gap));
        let lists = rows(&|a| format!("{a}: {}", joined((1..=size).filter(|&b| joins(a, b)), gap)));
        let clean = format!("p edge {size} {}\n{}", edges.len(), lines("e "));
        assert_same(
            "hamilton",
            &clean,
            &[&lines(""), &matrix, &lists, &format!("source{gap}target\n{}", lines(""))],
        );
    }
}
