; Interior pointers walk two arrays across allocations. Neither array is named
; again after the loop starts, so only the cursors keep them alive.

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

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

define void @program() uwtable gc "statepoint-example" {
entry:
  %a = call ptr addrspace(1) @iota(i32 1, i32 100)
  %b = call ptr addrspace(1) @iota(i32 1000, i32 300)
  %end = getelementptr inbounds i32, ptr addrspace(1) %a, i32 100
  br label %loop
loop:
  %p = phi ptr addrspace(1) [ %a, %entry ], [ %next_p, %loop ]
  %q = phi ptr addrspace(1) [ %b, %entry ], [ %next_q, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %total, %loop ]
  %x = load i32, ptr addrspace(1) %p
  %boxed = call ptr addrspace(1) @box(i32 %x)
  %unboxed = load i32, ptr addrspace(1) %boxed
  %y = load i32, ptr addrspace(1) %q
  %product = mul i32 %unboxed, %y
  %total = add i32 %sum, %product
  %next_p = getelementptr inbounds i32, ptr addrspace(1) %p, i32 1
  %next_q = getelementptr inbounds i32, ptr addrspace(1) %q, i32 3
  %more = icmp ne ptr addrspace(1) %next_p, %end
  br i1 %more, label %loop, label %done
done:
  call void @print_int(i32 %total)
  ret void
}
