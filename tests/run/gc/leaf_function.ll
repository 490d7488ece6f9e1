; Calls marked "gc-leaf-function", on the callee or on the call, are not
; safepoints: they may take derived pointers and need no record.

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

define i32 @sum_pair(ptr addrspace(1) %interior) noinline "gc-leaf-function" {
  %x = load volatile i32, ptr addrspace(1) %interior
  %next = getelementptr inbounds i32, ptr addrspace(1) %interior, i32 1
  %y = load volatile i32, ptr addrspace(1) %next
  %sum = add i32 %x, %y
  ret i32 %sum
}

define void @increment(ptr addrspace(1) %interior) noinline {
  %old = load i32, ptr addrspace(1) %interior
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %interior
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  %array = call ptr addrspace(1) @iota(i32 10, i32 8)
  %interior = getelementptr inbounds i32, ptr addrspace(1) %array, i32 3
  %before = call i32 @sum_pair(ptr addrspace(1) %interior)
  call void @print_int(i32 %before)
  call void @increment(ptr addrspace(1) %interior) "gc-leaf-function"
  call void @gc_collect()
  %after = call i32 @sum_pair(ptr addrspace(1) %interior)
  call void @print_int(i32 %after)
  ret void
}
