; A tagged field holds an integer and is read as a reference only when the tag
; says so. Hoisting that load would hand the integer to the collector.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

; An array of `count` integers: first, first + 1, ...
define internal ptr addrspace(1) @iota(i32 %first, i32 %count) noinline uwtable gc "statepoint-example" {
entry:
  %array = call ptr addrspace(1) @gc_alloc(i32 0, i32 %count)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr addrspace(1) %array, i32 %i
  %value = add i32 %first, %i
  store i32 %value, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret ptr addrspace(1) %array
}

@is_reference = global i1 false
@rounds = global i32 3

define void @inspect(ptr addrspace(1) noalias align 8 dereferenceable(8) %variant) noinline uwtable gc "statepoint-example" {
entry:
  %rounds = load volatile i32, ptr @rounds
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  call void @gc_collect()
  %tag = load volatile i1, ptr @is_reference
  br i1 %tag, label %reference, label %latch
reference:
  %target = load ptr addrspace(1), ptr addrspace(1) %variant, align 8
  %shown1 = load i32, ptr addrspace(1) %target
  call void @print_int(i32 %shown1)
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %done
done:
  %shown2 = load i32, ptr addrspace(1) %variant
  call void @print_int(i32 %shown2)
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %variant = call ptr addrspace(1) @iota(i32 12345, i32 2)
  call void @inspect(ptr addrspace(1) %variant)
  ret void
}
