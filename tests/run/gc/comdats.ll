; Both modules define @shared, so the linker drops one copy, and must drop its stack map too.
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

$shared = comdat any

define linkonce_odr void @shared(i32 %value) noinline comdat gc "test" {
  %box = call ptr addrspace(1) @box(i32 %value)
  call void @gc_collect()
  call void @show(ptr addrspace(1) %box)
  ret void
}

declare void @other()

define void @program() gc "test" {
  call void @shared(i32 1)
  call void @other()
  ret void
}
