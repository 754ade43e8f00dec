// SPDX-License-Identifier: GPL-2.0-or-later
// The records of common/profile/profile.h, as page_data.c names them, and the viewer's own types.
// An unknown text is "". Members named fn, caller, callee and parent are indexes.

interface DataColumn {
  name: string;
  /** The values are indexes into PageData.texts. */
  isText: boolean;
  values: number[];
}

type TableName =
  | "totals"
  | "functions"
  | "figures"
  | "kernelTimes"
  | "labels"
  | "routes"
  | "arcs"
  | "contexts"
  | "paths"
  | "buckets"
  | "syscalls"
  | "causes"
  | "innerShares"
  | "waits"
  | `waitsBy${"Lock" | "LockAndThread" | "Site"}`
  | "threads"
  | "threadTimes"
  | "libraries"
  | "processes"
  | "warnings"
  | "findings"
  | "costlyLines"
  | `syscallsBy${"Name" | "Function" | "Line" | "Subject"}`
  | "files"
  | "lines"
  /** In the order of their lines. */
  | "lineCalls";

/** One metric, as the C table lp_metrics describes it, with its unit. */
interface MetricType {
  heading: string;
  /** The word that follows a cost in a sentence. */
  suffix: string;
  isTime: boolean;
  includesWaits: boolean;
  hasOverhead: boolean;
  isEstimate: boolean;
  caveat: string;
  /** The first cause, instructions, accounts for whatever time the others leave. */
  causeTypes: DataColumn[];
  texts: string[];
}

interface PageData extends Record<TableName, DataColumn[]> {
  metricType: MetricType;
  foreign: boolean;
  callStats: boolean;
  lineDetail: boolean;
  /** The whole run, in the unit of a CostlyLine's cost. */
  costlyLinesTotal: number;
  /** If the profile is one process of a larger job, the number of processes in that job; else 0. */
  largerJob: number;
  /** The time spent waiting, in wall mode. It is not included in the totals. */
  waitingNs: number;
  /** The estimated run time, of which savings are shares; 0 if waste was not looked for. */
  estimatedNs: number;
  /** The native elapsed time of the processes that have findings about waits. */
  stalledRunNs: number;
  /** A sentence on the findings that the page leaves out, or "" if there are none. */
  heldBack: string;
  texts: string[];
  /** By file. Empty with --no-source, and in the data of one process of several. */
  contents: SourceContent[];
}

type Totals = Record<"total" | "loader" | "program" | "library" | "overheadNs", number>;

interface Cost {
  /** In the profile's metric, without waiting. */
  cost: number;
  libraryCalls: number;
  /** Present only if the metric is a time. */
  instructions?: number;
  /** Present only in wall mode. */
  waitingNs?: number;
}

interface Place {
  file: string;
  line: number;
}

/** The cost is self cost. */
interface Fn extends Cost, Place {
  id: number;
  /** Short, and marked if the function is inlined. */
  name: string;
  fullName: string;
  /** The name as a user would type it. Overloads share one bare name. */
  bareName: string;
  /** Nothing counts the calls of an inlined function, and its cost is that of its callees. */
  inlined: 0 | 1;
  object: string;
  kind: "program" | "library" | "loader";
  kernelNs: number;
  longest: number;
  /** It ran within a library call that --inside followed. Its cost is a part of that call's. */
  inner: number;
  innerInstructions: number;
  bytes: number;
  calls: number;
  inclusive: number;
}

/** If the caller is inlined or folded, `route` numbers the call site that reached it, from 1. */
interface CallSite extends Place {
  caller: number;
  route: number;
}

/** The cost is inclusive. */
interface Arc extends Cost, CallSite {
  callee: number;
  calls: number;
}

/** The cost is self cost, and the place is that of the call. Parents come before children. */
interface Context extends Cost, Place {
  id: number;
  parent: number;
  /** As lp_path_cost and lp_ends_path give them. */
  pathCost: number;
  endsPath: 0 | 1;
  fn: number;
  calls: number;
}

interface Bucket {
  fn: number;
  bits: number;
  calls: number;
}

interface Syscalls {
  fn: number;
  error: string;
  count: number;
}

/** The part of a library function's instructions that one of its inner functions ran. */
interface InnerShare {
  fn: number;
  name: string;
  instructions: number;
  /** 0 if the share is exact. */
  samples: number;
  /** 0 unless the share is exact. */
  calls: number;
  /** If the inner function has no name, a sentence that says how to get one. */
  advice: string;
}

interface CauseShare {
  fn: number;
  cause: string;
  count: number;
  ns: number;
}

type LoaderWork = "search" | "mapping" | "relocation" | "lookup" | "constructors" | "other";

/** The path is "" for work that belongs to no single library. */
interface LoadedLibrary extends Record<LoaderWork, number> {
  path: string;
  name: string;
  neededBy: string;
  used: string;
  estimatedNs: number;
}

/** An LpOwnLine. The caller may be NONE. */
interface OwnLine extends Place {
  caller: number;
}

interface SyscallSum extends OwnLine {
  name: string;
  subject: string;
  isVdso: 0 | 1;
  fn: number;
  count: number;
  errors: number;
  /** The commonest error, and its count. */
  error: string;
  errorCount: number;
  bytes: number;
  estimatedNs: number;
}

/** An LpAdvice, with its sentences. The largest saving comes first. */
interface Finding
  extends OwnLine, Record<"kind" | "title" | "share" | "evidence" | "remedy" | "silence", string> {
  fn: number;
  context: number;
  places: number;
  savingNs: number;
  /** For a needless wait, which saves no CPU time; else 0. */
  elapsedSavingNs: number;
  /** The source around the line, from line `quoteLine` on; or "". */
  quote: string;
  quoteLine: number;
  /** Why the source is not quoted, or may not be what ran; or "". */
  sourceProblem: string;
}

/** An LpCostlyLine, with short names. `callerName` is "" if no one line leads to most of it. */
interface CostlyLine extends Place, Record<"name" | "callerName" | "callerFile" | "uses", string> {
  /** Estimated nanoseconds, or instructions if the profile has no estimate. */
  cost: number;
  callerLine: number;
}

type WaitFigures = Record<"count" | "totalNs" | "longestNs", number>;

interface Wait extends CallSite, WaitFigures {
  kind: string;
  subject: string;
  fn: number;
}

/** An LpWaitTotal. The line is the one that waited most. */
interface WaitTotal extends OwnLine, WaitFigures {
  id: number;
  /** The thread and the line of the longest single wait. */
  longestThread: number;
  longestCaller: number;
  longestFile: string;
  longestLine: number;
  kind: string;
  pid: number;
  subject: string;
  /** An index into the threads. */
  thread: number;
  threads: number;
}

/** The four times do not overlap. */
interface Thread {
  id: number;
  pid: number;
  tid: number;
  name: string;
  instructions: number;
  libraryCalls: number;
  runningNs: number;
  kernelNs: number;
  lockNs: number;
  idleNs: number;
}

type MemoryKind = "code" | "data" | "heap" | "stacks" | "anonymous";

/** One process, with all its parts summed. A process comes before its children. */
interface Process extends Cost, Record<MemoryKind, number> {
  id: number;
  pid: number;
  depth: number;
  label: string;
  isFork: 0 | 1;
  inclusive: number;
  command: string;
  program: string;
  ending: string;
  elapsedNs: number;
  voluntarySwitches: number;
  involuntarySwitches: number;
}

interface SourceContent {
  /** Empty if the file is missing or has changed. Without line detail, most lines are "". */
  lines: string[];
  problem: string;
}

interface SourceFile {
  id: number;
  path: string;
  isSystem: 0 | 1;
  /** The lines that ran. Without line detail, only those that call a library or system code. */
  lines: SourceLine[];
  content?: SourceContent;
}

/** The figures of LpSourceLine and LpLineCost. */
interface SourceLine extends Place {
  executions: number;
  libraryCalls: number;
  own: number;
  called: number;
  callCount: number;
  calls: LineCall[];
}

/** The cost is inclusive. A line's costliest call comes first. */
interface LineCall extends Cost {
  callee: number;
  calls: number;
}

/** A call on a path: the function that makes it, and where. */
interface Step extends Place {
  fn: number;
}

/** The state that the URL holds after its #. A member that the URL leaves out is "". */
type Route = Record<
  | "process"
  | "view"
  | "kind"
  | "by"
  | "measure"
  | "root"
  | "zoom"
  | "file"
  | "line"
  | "sort"
  | "search"
  | "fn"
  | "callers"
  | "callees"
  | "inner"
  | "syscalls"
  | "paths",
  string
>;

/**
 * With `isReturn`, the view is restored as it was left. With `isJump`, it scrolls to the route's
 * line, even if the route already had that line.
 */
type RouteListener = (previous: Route, how: { isReturn: boolean; isJump: boolean }) => void;

interface Choice {
  id: string;
  label: string;
}

interface Tab extends Choice {
  key: string;
  /** The view has nothing to show if nothing was counted. */
  showsCost?: boolean;
  count?(): number;
  make(): View;
}

interface View {
  element: HTMLElement;
  table?: import("./table.js").Table<any>;
  /** Called with the search text, in lower case, whenever that changes. */
  search?(text: string): void;
  /** Returns whether the view handled the key. */
  onKey?(key: string): boolean;
}

/** How far something was scrolled, and which rows its table had. */
interface Position {
  top: number;
  left: number;
  rows?: [number, number];
}

type Content = Node | string | false | undefined;

interface Column<Row> {
  title: string;
  hint?: string;
  /** What the column is sorted by. Texts are also searched, and numbers align right. */
  value(row: Row): string | number;
  show?(row: Row): Content | Content[];
  /** From 0 to 1: the length of a bar behind the cell. */
  share?(row: Row): number;
  /** The numbers are ranks and not amounts, so the smallest sorts first. */
  ascends?: boolean;
  className?: string;
}

/** What the width of a frame stands for. */
interface Measure extends Choice {
  self(context: Context): number;
  format(value: number): string;
}

/** A box of a flame graph. The frame of the whole profile has no function. */
interface Frame {
  fn?: Fn;
  value: number;
  /** The contexts that it stands for, each with its part of the value. */
  parts: Map<number, number>;
  children?: Frame[];
  /** Set for a group of narrow frames. Its children are this range of its parent's children. */
  joins?: [number, number];
}

/** A frame in its place. `left` and `width` are shares of the graph's width. */
interface Box {
  frame: Frame;
  parent?: Box;
  depth: number;
  left: number;
  width: number;
}
