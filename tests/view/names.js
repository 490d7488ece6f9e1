// The page holds this script, so no tag can be written whole in it.
const tags = (text) => text.replaceAll("«", "<");
expect("the name", texts("h1"), [tags("@«/title>«!--«script>")]);
expect("the title", document.title, tags("@«/title>«!--«script> - Landfall"));
expect("the callee", texts(".line .global"), [tags('@"«img src=x onerror=broken()>"')]);
expect("the block", texts("section h2"), [`%"' onclick='broken()"`]);
expect("the metadata", one(".meaning", "!").title, tags('!{!"«i>{script}«/i>"}'));
click("main .name", tags("«b>"));
expect("a quoted name is followed", [texts("#trail h2"), find(".marked").length], [[tags('Following %"«b>x«/b>"')], 2]);
expect("elements that the module made", [find("img, u, [onclick]").length, find("script").length], [0, 4]);
click("nav button:last-child");
one(".ending", "The back end refuses the function");
