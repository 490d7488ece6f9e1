const colour = (block) => style(one(`section[data-block="${block}"]`), "border-left-color");
const colours = ["%entry", "%cleanup", "%catch"].map(colour);
expect("each funclet has a colour", new Set(colours).size, 3);
expect("blocks have that of their funclet", ["%done", "%handler"].map(colour), [colours[0], colours[2]]);
expect("so do nodes", new Set(find(".node rect").map((box) => style(box, "fill"))).size, 3);
expect("the edges that unwind", find(".edge.unwinds").length, 3);
expect("the open areas", texts('[data-block="%entry"] .depth, [data-block="%made"] .depth'), ["1", "2", "2", "2", "1", ""]);
expect("their names", one(".line", "@make").querySelector(".depth").title, "Open argument areas: %outer, %inner");

click("nav button", "encode");
const calls = (name) => find(".line", `call @${name}`);
expect("the bytes on the stack", calls("take").map((line) => line.querySelector(".depth").textContent), ["16", "8"]);
const handlers = calls("handle").map((line) => style(line.closest("section"), "border-left-color"));
expect("the code keeps the colours", handlers.sort(), colours.slice(1).sort());
