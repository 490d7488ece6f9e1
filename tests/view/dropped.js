click("main .name", "%zero");
one("#trail button", "replaced by 0");
click("nav button:last-child");
one(".ending", "dead-globals drops the function");
expect("there is no machine code", texts("nav .pass").includes("encode"), false);
