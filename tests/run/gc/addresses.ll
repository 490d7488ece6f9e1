; What must stay on its side of a safepoint, although attributes say that the safepoint touches no memory.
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

declare ptr @landfall.gc.address(ptr addrspace(1)) nounwind willreturn memory(none)

@yes = global i1 true

define internal void @moves() noinline nounwind willreturn memory(inaccessiblemem: readwrite) gc "test" {
  call void @gc_collect()
  ret void
}

define internal i32 @peek(ptr addrspace(1) %object) "gc-leaf-function" {
  %address = call ptr @landfall.gc.address(ptr addrspace(1) %object)
  %value = load i32, ptr %address
  ret i32 %value
}

define internal { ptr addrspace(1), i32 } @half_defined() noinline {
  ret { ptr addrspace(1), i32 } { ptr addrspace(1) undef, i32 4 }
}

define void @program() gc "test" {
entry:
  %buffer = alloca [8 x i8], align 8
  %typed = alloca ptr addrspace(1)
  %box = call ptr addrspace(1) @box(i32 10)
  %first = call i32 @peek(ptr addrspace(1) %box)
  call void @moves()
  %second = call i32 @peek(ptr addrspace(1) %box)
  %go = load volatile i1, ptr @yes
  call void @moves()
  br i1 %go, label %show, label %copy
show:
  %sum = add i32 %first, %second
  call void @print_int(i32 %sum)
  br label %copy
copy:
  ; The buffer is no root, so the copy must not be read from there again.
  store volatile ptr addrspace(1) %box, ptr %buffer
  call void @llvm.memcpy.p0.p0.i32(ptr %typed, ptr %buffer, i32 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i32), i1 false)
  %pair = call { ptr addrspace(1), i32 } @half_defined()
  call void @moves()
  %copied = load ptr addrspace(1), ptr %typed
  call void @show(ptr addrspace(1) %copied)
  %number = extractvalue { ptr addrspace(1), i32 } %pair, 1
  call void @print_int(i32 %number)
  ret void
}
