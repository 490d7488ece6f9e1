expect("the roots in the input", texts(".roots"), ["GC roots: %kept", "no GC roots"]);

click("nav button", "gc");
const cell = one(".line.added", "alloca").querySelector(".name").textContent;
expect("the roots once they are in memory", texts(".roots"), [`GC roots: ${cell}`, "no GC roots"]);

click("nav button", "encode");
const place = texts(".roots")[0].replace("GC roots: ", "");
const plain = (text) => text.replace(/0x|\+0x0/g, "").replace("+0]", "]");
const stores = texts(".line code").map(plain).filter((text) => text.startsWith(`mov ${plain(place)}, r`));
expect(`stores to ${place}, which the stack map lists`, stores.length, 1);
