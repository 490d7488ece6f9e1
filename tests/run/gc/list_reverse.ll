; Reverses a list in place, collecting at every step.

target datalayout = "ni:1"

%Cell = type { ptr addrspace(1), i32 }

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define void @program() uwtable gc "statepoint-example" {
entry:
  br label %build
build:
  %i = phi i32 [ 0, %entry ], [ %next_i, %build ]
  %tail = phi ptr addrspace(1) [ null, %entry ], [ %cell, %build ]
  %cell = call ptr addrspace(1) @gc_alloc(i32 1, i32 1)
  store ptr addrspace(1) %tail, ptr addrspace(1) %cell
  %field = getelementptr inbounds %Cell, ptr addrspace(1) %cell, i32 0, i32 1
  store i32 %i, ptr addrspace(1) %field
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, 200
  br i1 %more, label %build, label %reverse
reverse:
  %current = phi ptr addrspace(1) [ %cell, %build ], [ %rest, %reverse ]
  %previous = phi ptr addrspace(1) [ null, %build ], [ %current, %reverse ]
  %rest = load ptr addrspace(1), ptr addrspace(1) %current
  call void @gc_collect()
  store ptr addrspace(1) %previous, ptr addrspace(1) %current
  %reversed = icmp eq ptr addrspace(1) %rest, null
  br i1 %reversed, label %walk, label %reverse
walk:
  %at = phi ptr addrspace(1) [ %current, %reverse ], [ %after, %walk ]
  %hash = phi i32 [ 0, %reverse ], [ %reduced, %walk ]
  %value_field = getelementptr inbounds %Cell, ptr addrspace(1) %at, i32 0, i32 1
  %value = load i32, ptr addrspace(1) %value_field
  %scaled = mul i32 %hash, 31
  %mixed = add i32 %scaled, %value
  %reduced = urem i32 %mixed, 1000003
  %after = load ptr addrspace(1), ptr addrspace(1) %at
  %end = icmp eq ptr addrspace(1) %after, null
  br i1 %end, label %done, label %walk
done:
  call void @print_int(i32 %reduced)
  ret void
}
