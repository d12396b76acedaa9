/-
The auditor: judges a compiled Lean module without running any of its code.

It reads a `Request` as JSON from standard input and prints a `Report`. The module's declarations
are read as data, copied, and replayed through the kernel on top of the module's imports.
Everything reported is read from that replayed environment. The caller judges the axioms.
-/
import Lean.Replay
import Lean.PrettyPrinter

open Lean

/-- A compiled module, and the only folders in which its imports are looked for. -/
structure Input where
  file : System.FilePath
  path : List System.FilePath
  deriving FromJson

structure Request where
  candidate : Input
  statement : Option Input
  /-- Where to save the replayed declarations, for the audit of modules that import this one. -/
  replayed : System.FilePath
  deriving FromJson

structure Fault where
  code : String
  message : String
  deriving ToJson

structure Finding where
  name : String
  kind : String
  line : Nat := 0
  column : Nat := 0
  type : String := ""
  axioms : Array String := #[]
  /-- The value that fills a definition which the statement left as `sorry`. -/
  answer : Option String := none
  fault : Option Fault := none
  deriving ToJson

structure Report where
  /-- What is wrong with the module as a whole. -/
  fault : Option Fault := none
  declarations : Array Finding := #[]
  deriving ToJson

abbrev AuditM := ExceptT Fault IO

/-! ## Reading a module

The kernel trusts what a term caches about itself (its hash, whether it is closed), and a file can
lie about that. So each term is built again from its parts, keeping its sharing. -/

structure Copies where
  names : Std.HashMap USize Name := {}
  terms : Std.HashMap USize Expr := {}

abbrev CopyM := StateM Copies

def copyNat (n : Nat) : Nat := (n + 1).pred

def copyString (s : String) : String := String.ofList s.toList

unsafe def copyName (name : Name) : CopyM Name := do
  if let some copy := (← get).names[ptrAddrUnsafe name]? then return copy
  let copy ← match name with
    | .anonymous => pure .anonymous
    | .str parent s => pure (.str (← copyName parent) (copyString s))
    | .num parent n => pure (.num (← copyName parent) (copyNat n))
  modify fun copies => { copies with names := copies.names.insert (ptrAddrUnsafe name) copy }
  return copy

unsafe def copyLevel : Level → CopyM Level
  | .zero => pure .zero
  | .succ u => return .succ (← copyLevel u)
  | .max u v => return .max (← copyLevel u) (← copyLevel v)
  | .imax u v => return .imax (← copyLevel u) (← copyLevel v)
  | .param name => return .param (← copyName name)
  | .mvar _ => pure (.mvar ⟨.anonymous⟩)

unsafe def copyTerm (term : Expr) : CopyM Expr := do
  if let some copy := (← get).terms[ptrAddrUnsafe term]? then return copy
  let copy ← match term with
    | .bvar index => pure (.bvar (copyNat index))
    | .fvar _ | .mvar _ => pure (.mvar ⟨.anonymous⟩)
    | .sort u => pure (.sort (← copyLevel u))
    | .const name us => pure (.const (← copyName name) (← us.mapM copyLevel))
    | .app f a => pure (.app (← copyTerm f) (← copyTerm a))
    | .lam x t b info => pure (.lam (← copyName x) (← copyTerm t) (← copyTerm b) info)
    | .forallE x t b info => pure (.forallE (← copyName x) (← copyTerm t) (← copyTerm b) info)
    | .letE x t v b plain =>
      pure (.letE (← copyName x) (← copyTerm t) (← copyTerm v) (← copyTerm b) plain)
    | .lit (.natVal n) => pure (.lit (.natVal (copyNat n)))
    | .lit (.strVal s) => pure (.lit (.strVal (copyString s)))
    | .mdata data b => pure (.mdata data (← copyTerm b))
    | .proj name field b => pure (.proj (← copyName name) (copyNat field) (← copyTerm b))
  modify fun copies => { copies with terms := copies.terms.insert (ptrAddrUnsafe term) copy }
  return copy

unsafe def copyConstant (info : ConstantInfo) : CopyM ConstantInfo := do
  let head : ConstantVal := {
    name := ← copyName info.name
    levelParams := ← info.levelParams.mapM copyName
    type := ← copyTerm info.type }
  match info with
  | .axiomInfo v => return .axiomInfo { v with toConstantVal := head }
  | .defnInfo v => return .defnInfo { v with toConstantVal := head, value := ← copyTerm v.value }
  | .thmInfo v => return .thmInfo { v with toConstantVal := head, value := ← copyTerm v.value }
  | .opaqueInfo v =>
    return .opaqueInfo { v with toConstantVal := head, value := ← copyTerm v.value }
  | .quotInfo v => return .quotInfo { v with toConstantVal := head }
  | .inductInfo v => return .inductInfo { v with toConstantVal := head }
  | .ctorInfo v => return .ctorInfo { v with toConstantVal := head }
  | .recInfo v => return .recInfo { v with toConstantVal := head }

structure Compiled where
  imports : Array Import
  constants : Array ConstantInfo
  /-- Where the source declares each name. This only decides what is listed, and in what order. -/
  positions : Std.HashMap Name Position

unsafe def readCompiled (file : System.FilePath) : IO Compiled := do
  let levels := #[OLeanLevel.exported, .server, .private]
  let parts ← readModuleDataParts (← (levels.map (·.adjustFileName file)).filterM (·.pathExists))
  let some (data, _) := parts.back? | throw (.userError "Lean wrote no compiled module")
  let entries := data.entries.toList.lookup declRangeExt.name |>.getD #[]
  let ranges : Array (Name × DeclarationRanges) := unsafeCast entries
  return {
    imports := data.imports.map fun i => { module := i.module }
    constants := (data.constants.mapM copyConstant).run' {}
    positions := ranges.foldl (fun all (name, at_) => all.insert name at_.selectionRange.pos) {} }

def underLambdas : Expr → Expr
  | .lam _ _ body _ | .mdata _ body => underLambdas body
  | term => term

/-- The constants that the source declares, in its order, without constructors, fields and syntax. -/
def Compiled.written (module : Compiled) : Array ConstantInfo :=
  let types := NameSet.ofArray ((module.constants.filter (·.isInductive)).map (·.name))
  let isField (info : ConstantInfo) :=
    types.contains info.name.getPrefix && (info.value? true).any (underLambdas · |>.isProj)
  let isSyntax (info : ConstantInfo) :=
    info.type.isConstOf ``ParserDescr || info.type.isConstOf ``TrailingParserDescr
      || !info.isTheorem && (privateToUserName info.name).isInternal
  let isWritten (info : ConstantInfo) :=
    module.positions.contains info.name
      && !(info.isUnsafe || info.isPartial || info.isCtor || isField info || isSyntax info)
  let line (info : ConstantInfo) := module.positions[info.name]!.line
  module.constants.filter isWritten |>.qsort (line · < line ·)

/-! ## Replay -/

def load (imports : Array Import) (notations := false) : IO Environment :=
  importModules imports {} (leakEnv := true) (loadExts := notations)

def replay (module : Compiled) (imported : Environment) : AuditM Environment := do
  let constants := module.constants.foldl (fun all info => all.insert info.name info) {}
  match ← (imported.replay constants).toBaseIO with
  | .ok replayed => return replayed
  | .error error => throw ⟨"lean-kernel", s!"the kernel refuses the module {error}"⟩

def saveReplayed (file : System.FilePath) (module : Compiled) (all : ConstMap) : IO Unit := do
  let constants := all.map₂.toArray.map (·.2)
  saveModuleData file (.mkSimple file.toString) {
    isModule := false, imports := module.imports, constants, constNames := constants.map (·.name)
    extraConstNames := #[], entries := #[] }

/-- Whether a part of `a` is a part of `b`, up to the names of bound variables and universes. -/
def samePart (part : ConstantInfo → Expr) (a b : ConstantInfo) : Bool :=
  if a.levelParams == b.levelParams then part a == part b
  else a.levelParams.length == b.levelParams.length
    && part a == (part b).instantiateLevelParams b.levelParams (a.levelParams.map .param)

def sameType := samePart (·.type)

/-- Whether two constants mean the same. Proofs are irrelevant. -/
def sameMeaning (a b : ConstantInfo) : Bool :=
  sameType a b && match a, b with
  | .thmInfo _, .thmInfo _ | .axiomInfo _, .axiomInfo _ | .quotInfo _, .quotInfo _ => true
  | .defnInfo _, .defnInfo _ | .opaqueInfo _, .opaqueInfo _ => samePart (·.value! true) a b
  | .inductInfo v, .inductInfo w => v.ctors == w.ctors && v.all == w.all && v.numParams == w.numParams
  | .ctorInfo v, .ctorInfo w => v == w
  | .recInfo v, .recInfo w => v == w
  | _, _ => false

/-- The kernel computes with names such as `Nat.gcd` on the faith that they are Lean's own. A module
that does not import `Init` could give them another meaning. -/
def checkPrimitives (module : Compiled) (imported : Environment) : AuditM Unit := do
  if imported.header.moduleNames.contains `Init then return
  let init ← load #[{ module := `Init }]
  for info in module.constants do
    if info.isUnsafe || info.isPartial then continue
    if let some own := init.find? info.name then
      unless sameMeaning own info do
        throw ⟨"lean-primitive", s!"'{info.name}' redefines a primitive of Lean's own library"⟩

/-! ## Axioms -/

/-- The inductive type that a constructor, a recursor or a fellow type stands or falls with. -/
def blockOf (all : ConstMap) (name : Name) : Name :=
  match all.find? name with
  | some (.inductInfo v) => v.all.headD name
  | some (.recInfo v) => v.all.headD name
  | some (.ctorInfo v) => if let some (.inductInfo w) := all.find? v.induct then w.all.headD name else name
  | _ => name

/-- The constants that the type and the definition of a constant mention. -/
def mentions (all : ConstMap) (info : ConstantInfo) : Array Name :=
  match info with
  | .inductInfo v =>
    let types := v.all.filterMap all.find?
    let constructors := types.flatMap (·.inductiveVal!.ctors) |>.filterMap all.find?
    (types ++ constructors).toArray.flatMap fun part => part.type.getUsedConstants.push part.name
  | _ => info.type.getUsedConstants ++ ((info.value? true).map (·.getUsedConstants)).getD #[]

def standardAxioms := [``propext, ``Classical.choice, ``Quot.sound]

abbrev KnownAxioms := Std.HashMap Name (Array Name)

/-- The axioms under a constant. Taken by blocks, constants mention each other without a cycle. -/
partial def axiomsOf (all : ConstMap) (name : Name) : StateM KnownAxioms (Array Name) := do
  if let some known := (← get)[name]? then return known
  let block := blockOf all name
  let mut found := #[]
  if block != name then
    found ← axiomsOf all block
  else
    -- A name without a constant counts as an axiom, which no policy allows.
    let some info := all.find? name | return #[name]
    if info.isAxiom then found := #[name]
    for used in mentions all info do
      unless info.isInductive && blockOf all used == name do
        found := found ++ (← axiomsOf all used).filter (!found.contains ·)
  modify (·.insert name found)
  return found

/-! ## The statement -/

structure Statement where
  module : Compiled
  all : ConstMap

/-- A definition that the statement leaves for the candidate to fill. -/
def isBlank (info : ConstantInfo) : Bool :=
  info.isDefinition && info.value?.any (underLambdas · |>.isAppOf ``sorryAx)

/-- A constant under `roots` whose meaning in the candidate is not that in the statement. -/
def changeUnder (statement : Statement) (all : ConstMap) (roots : Array Name) : Option Name := Id.run do
  let mut seen : Std.HashSet Name := {}
  let mut waiting := roots
  while let some name := waiting.back? do
    waiting := waiting.pop
    if seen.contains name then continue
    seen := seen.insert name
    let (some asked, some given) := (statement.all.find? name, all.find? name) | return name
    if asked.isTheorem || isBlank asked then
      unless sameType asked given do return name
      waiting := waiting ++ asked.type.getUsedConstants
    else
      unless sameMeaning asked given do return name
      waiting := waiting.push (blockOf statement.all name) ++ mentions statement.all asked
  return none

/-! ## The report -/

def showTerm (environment : Environment) (term : Expr) : IO String := do
  let options := Options.empty.setBool `pp.fieldNotation false
  let text ← (PrettyPrinter.ppExprLegacy environment {} {} options term).toBaseIO
  return (text.toOption.map (·.pretty 100000)).getD (toString term)

def kindOf : ConstantInfo → String
  | .thmInfo _ => "theorem"
  | .axiomInfo _ => "axiom"
  | .inductInfo _ => "type"
  | _ => "definition"

def shownName (name : Name) : String := toString (privateToUserName name)

structure Audit where
  module : Compiled
  environment : Environment
  statement : Option Statement

def Audit.all (audit : Audit) : ConstMap := audit.environment.toKernelEnv.constants

abbrev JudgeM := ReaderT Audit (StateT KnownAxioms IO)

def statementFault (statement : Statement) (given : ConstantInfo) (axioms : Array Name) :
    JudgeM (Option Fault) := do
  let audit ← read
  let name := shownName given.name
  let some asked := statement.all.find? given.name | return none
  unless sameType asked given do
    let wanted ← showTerm audit.environment asked.type
    let proved ← showTerm audit.environment given.type
    return some ⟨"lean-statement", s!"'{name}' differs from the statement, which asks for {wanted}; it has {proved}"⟩
  -- An axiom is allowed by name, so the name must mean what the statement means by it.
  return (changeUnder statement audit.all (axioms.push given.name)).map fun changed =>
    ⟨"lean-statement", s!"'{name}' rests on '{shownName changed}', which is not as the statement defines it"⟩

def missing (name : String) : Finding :=
  { name, kind := "theorem", fault := some ⟨"lean-missing", s!"'{name}' is asked for, and is missing"⟩ }

def judge (name : Name) : JudgeM Finding := do
  let audit ← read
  let some info := audit.all.find? name | return missing (shownName name)
  let axioms ← modifyGet (axiomsOf audit.all name)
  let changed ← audit.statement.bindM (statementFault · info axioms)
  let fills := audit.statement.any fun statement => (statement.all.find? name).any isBlank
  let position := audit.module.positions[name]?
  return {
    name := shownName name
    kind := kindOf info
    line := (position.map (·.line)).getD 0
    column := (position.map (·.column + 1)).getD 0
    type := ← showTerm audit.environment info.type
    axioms := (axioms.map toString).qsort (· < ·)
    answer := ← (info.value? true).filter (fun _ => fills) |>.mapM (showTerm audit.environment ·)
    fault := changed }

/-- Judges what the statement asks for, or else all that is written. -/
def judgeModule : JudgeM (Array Finding) := do
  let audit ← read
  if let some statement := audit.statement then
    let asked := statement.module.written.filter fun info => info.isTheorem || isBlank info
    return ← asked.mapM (judge ·.name)
  let mut findings ← audit.module.written.mapM (judge ·.name)
  -- What a metaprogram adds has no place in the source. It is listed if it needs a further axiom.
  let mut listed := Std.HashSet.ofArray (findings.flatMap (·.axioms))
  for name in audit.all.map₂.toArray.map (·.1) |>.qsort Name.lt do
    let axioms := (← modifyGet (axiomsOf audit.all name)).filter (!standardAxioms.contains ·)
    if axioms.any (fun a => !listed.contains (toString a)) then
      findings := findings.push (← judge name)
      listed := listed.insertMany (axioms.map toString)
  return findings

unsafe def readStatement (input : Input) (stated : Compiled) (shared : Option Environment) :
    IO Statement := do
  searchPathRef.set input.path
  let base ← shared.getDM (load stated.imports)
  let all := stated.constants.foldl (fun all c => all.insert c.name c) base.toKernelEnv.constants
  return { module := stated, all }

unsafe def audit (request : Request) : AuditM (Array Finding) := do
  let module ← readCompiled request.candidate.file
  let stated ← request.statement.mapM fun input => return (input, ← readCompiled input.file)
  searchPathRef.set request.candidate.path
  -- Notations cost time to load, and are worth it only to print an answer.
  let imported ← load module.imports (notations := stated.any (·.2.constants.any isBlank))
  checkPrimitives module imported
  let environment ← replay module imported
  saveReplayed request.replayed module environment.toKernelEnv.constants
  let statement ← stated.mapM fun (input, stated) =>
    let isShared := input.path == request.candidate.path && stated.imports == module.imports
    readStatement input stated (if isShared then some imported else none)
  judgeModule.run { module, environment, statement } |>.run' {}

unsafe def main : IO Unit := do
  enableInitializersExecution
  let text ← (← IO.getStdin).getLine
  let request ← IO.ofExcept (Json.parse text >>= fromJson? (α := Request))
  let report : Report := match ← (audit request).run with
    | .ok declarations => { declarations }
    | .error fault => { fault }
  IO.println (toJson report).compress
  (← IO.getStdout).flush
  IO.Process.exit 0
