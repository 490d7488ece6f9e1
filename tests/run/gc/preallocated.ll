; Slots are roots from their setup on, under a second setup and a callee that pops. One setup never gets its call.
; targets: i686 i686-windows
target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

; Two integers: `value`, and the one after it.
define internal ptr addrspace(1) @box(i32 %value) noinline gc "test" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 2)
  store i32 %value, ptr addrspace(1) %box
  %second = getelementptr i32, ptr addrspace(1) %box, i32 1
  %next = add i32 %value, 1
  store i32 %next, ptr addrspace(1) %second
  ret ptr addrspace(1) %box
}

define internal void @show(ptr addrspace(1) %place) "gc-leaf-function" {
  %value = load i32, ptr addrspace(1) %place
  call void @print_int(i32 %value)
  ret void
}

%Slot = type { i32, ptr addrspace(1) }

define internal void @construct(ptr %slot, i32 %value) noinline gc "test" {
  %box = call ptr addrspace(1) @box(i32 %value)
  %field = getelementptr %Slot, ptr %slot, i32 0, i32 1
  store ptr addrspace(1) %box, ptr %field
  ret void
}

define internal i32 @read(ptr %slot) noinline gc "test" {
  call void @gc_collect()
  %field = getelementptr %Slot, ptr %slot, i32 0, i32 1
  %box = load ptr addrspace(1), ptr %field
  %value = load i32, ptr addrspace(1) %box
  ret i32 %value
}

define weak x86_stdcallcc i32 @take(ptr preallocated(%Slot) %a, i32 %n, ptr preallocated(%Slot) %b) gc "test" {
  %x = call i32 @read(ptr %a)
  %y = call i32 @read(ptr %b)
  %both = add i32 %x, %y
  %sum = add i32 %both, %n
  ret i32 %sum
}

define internal void @nest(i32 %size) alwaysinline gc "test" {
  %kept = call ptr addrspace(1) @box(i32 %size)
  %outer = call token @llvm.call.preallocated.setup(i32 2)
  call void @gc_collect()
  %a = call ptr @llvm.call.preallocated.arg(token %outer, i32 0) preallocated(%Slot)
  %b = call ptr @llvm.call.preallocated.arg(token %outer, i32 1) preallocated(%Slot)
  call void @construct(ptr %b, i32 1)
  %inner = call token @llvm.call.preallocated.setup(i32 2)
  %c = call ptr @llvm.call.preallocated.arg(token %inner, i32 0) preallocated(%Slot)
  %d = call ptr @llvm.call.preallocated.arg(token %inner, i32 1) preallocated(%Slot)
  call void @construct(ptr %c, i32 20)
  call void @construct(ptr %d, i32 300)
  %first = call x86_stdcallcc i32 @take(ptr preallocated(%Slot) %c, i32 0, ptr preallocated(%Slot) %d) [ "preallocated"(token %inner) ]
  call void @construct(ptr %a, i32 4000)
  %second = call x86_stdcallcc i32 @take(ptr preallocated(%Slot) %a, i32 %first, ptr preallocated(%Slot) %b) [ "preallocated"(token %outer) ]
  call void @print_int(i32 %second)
  call void @show(ptr addrspace(1) %kept)
  ret void
}

define void @over_dynamic_alloca(i32 %size) noinline gc "test" {
  %bytes = alloca i8, i32 %size
  store volatile i8 0, ptr %bytes
  call void @nest(i32 %size)
  ret void
}

define void @under_dynamic_alloca(i32 %size) noinline gc "test" {
  %setup = call token @llvm.call.preallocated.setup(i32 2)
  %a = call ptr @llvm.call.preallocated.arg(token %setup, i32 0) preallocated(%Slot)
  %b = call ptr @llvm.call.preallocated.arg(token %setup, i32 1) preallocated(%Slot)
  call void @construct(ptr %a, i32 60)
  %mark = call ptr @llvm.stacksave.p0()
  %bytes = alloca i8, i32 %size
  store volatile i8 0, ptr %bytes
  call void @construct(ptr %b, i32 700)
  call void @gc_collect()
  call void @llvm.stackrestore.p0(ptr %mark)
  %sum = call x86_stdcallcc i32 @take(ptr preallocated(%Slot) %a, i32 8, ptr preallocated(%Slot) %b) [ "preallocated"(token %setup) ]
  call void @print_int(i32 %sum)
  ret void
}

define void @program() gc "test" {
  call void @nest(i32 7)
  call void @over_dynamic_alloca(i32 100)
  %idle = call token @llvm.call.preallocated.setup(i32 1)
  %slot = call ptr @llvm.call.preallocated.arg(token %idle, i32 0) preallocated(%Slot)
  call void @construct(ptr %slot, i32 5)
  %value = call i32 @read(ptr %slot)
  call void @llvm.call.preallocated.teardown(token %idle)
  call void @print_int(i32 %value)
  call void @under_dynamic_alloca(i32 100)
  ret void
}
