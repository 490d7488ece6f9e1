const passes = texts("nav .pass");
expect("the first and last stages", [passes[0], ...passes.slice(-3)], ["input", "select", "allocate", "encode"]);
expect("the nodes", texts(".node text"), ["%entry", "%loop ↯", "%done"]);
expect("the edges, and those of loops", [find(".edge").length, find(".edge.back").length], [3, 1]);
const [entry, loop, done] = find(".node").map((node) => node.getBoundingClientRect());
expect("the nodes go down", entry.bottom < loop.top && loop.bottom < done.top, true);
expect("the exits", texts(".line:has(.exit) code"), ["call void @check(i32 %i)"]);

click("main .name", "%limit");
expect("the definition and the use", texts("main .marked"), ["%limit", "%limit"]);
click("nav button", "sroa");
expect("what is removed", find(".line.removed").length, 3);
expect("the replacement", texts(".line.removed .note"), ["→ %n"]);
expect("the changed operand", [texts("main del"), texts("main ins")], [["%limit"], ["%n"]]);
one("#trail button", "replaced by %n");
click("#compare");
expect("what is removed, when changes are hidden", find(".line.removed").length, 0);
click("#compare");
press("ArrowLeft");
expect("the stage before", texts("nav [aria-current=true] .pass"), [passes[passes.indexOf("sroa") - 1]]);

click("main .name", "%step");
click("#trail button", "moved from %loop");
expect("the pass that moves it", texts("nav [aria-current=true] .pass"), ["licm"]);
expect("where it goes", one(".line.followed").closest("section").dataset.block, "%entry");
expect("a remark is beside the load that stays", one(".line", "%bias = load").querySelector(".remark") !== null, true);

click("nav button", "encode");
expect("the code of the load", texts(".line.followed code").filter((text) => /^mov \w+, \[rdi\]$/.test(text)).length, 1);
expect("the call has its name", texts(".line code").filter((text) => text.startsWith("call")), ["call @check"]);
expect("a jump has its block", texts(".line code").some((text) => /^jl b\d+$/.test(text)), true);
press("Escape");
expect("nothing is followed", find(".followed").length, 0);
