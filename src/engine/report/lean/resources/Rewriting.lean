/- The normal forms of a ground-convergent ordered rewriting system are a model. -/
namespace Rewriting

inductive Term | var (n : Nat) | const (f : Nat) | node (f : Nat) (a b : Term)
open Term

abbrev Subst := Nat → Term
abbrev Rules := List (Term × Term)

@[simp] def Term.map (σ : Subst) : Term → Term
  | var n => σ n
  | const f => const f
  | node f a b => node f (a.map σ) (b.map σ)

@[simp] theorem map_map (t : Term) : (t.map σ).map τ = t.map fun n => (σ n).map τ := by
  induction t <;> simp [*]

@[simp] theorem map_var (t : Term) : t.map var = t := by induction t <;> simp [*]

def Term.same : Term → Term → Bool
  | var m, var n | const m, const n => m.beq n
  | node f a b, node g c d => f.beq g && a.same c && b.same d
  | _, _ => false

@[simp] theorem same_iff {s t : Term} : s.same t ↔ s = t := by
  induction s generalizing t <;> cases t <;> simp [same, and_assoc, *]

def Term.vars : Term → List Nat
  | var n => [n]
  | const _ => []
  | node _ a b => a.vars ++ b.vars

/-- Makes the kernel compute a term once, before it is used. -/
def Term.force {α : Type} : Term → (Term → α) → α
  | var n, k => k (var n)
  | const f, k => k (const f)
  | node f a b, k => a.force fun a => b.force fun b => k (node f a b)

@[simp] theorem force_eq (t : Term) (k : Term → α) : t.force k = k t := by
  induction t generalizing k <;> simp [force, *]

def put (x : Nat) (t : Term) (σ : Subst := var) : Subst := fun n => cond (n.beq x) t (σ n)

theorem put_eq : put x t σ n = if n = x then t else σ n := by simp [put, Bool.cond_eq_ite]

theorem map_put (h : σ x = t.map σ) (s : Term) : (s.map (put x t)).map σ = s.map σ := by
  rw [map_map]; congr; funext n; rw [put_eq]; split <;> simp [*]

/-- The precedence. Symbols are numbered in its order. -/
def head : Term → Nat
  | const f => 3 * f
  | var n => 3 * n + 1
  | node f _ _ => 3 * f + 2

def before (chain : List Nat) (x y : Nat) : Bool := [x, y].isSublist chain

theorem before_sound {r : Nat → Nat → Prop} (up : chain.Pairwise r) (h : before chain x y) : r x y :=
  List.pairwise_pair.1 (up.sublist (List.isSublist_iff_sublist.1 h))

/-- A total reduction order. `sure chain s t` holds only if `s` is below `t` in every instance whose
variables ascend as in `chain`. -/
structure Order where
  lt : Term → Term → Bool
  sure : List Nat → Term → Term → Bool
  wf : WellFounded (lt · ·)
  trans : lt s t → lt t u → lt s u
  total : ∀ s t, lt s t ∨ s = t ∨ lt t s
  least : ∀ t, ¬ lt t (const 0)
  left : lt a c → lt (node f a b) (node f c b)
  right : lt b d → lt (node f a b) (node f a d)
  sound : chain.Pairwise (fun x y => lt (σ x) (σ y)) → sure chain s t → lt (s.map σ) (t.map σ)

def Order.le (O : Order) (s t : Term) : Prop := O.lt s t ∨ s = t

theorem Order.bottom (O : Order) (t) : O.le (const 0) t := by
  have := O.total (const 0) t; have := O.least t; grind [Order.le]

theorem Order.node (O : Order) (l : O.le a c) (r : O.le b d) : O.le (node f a b) (node f c d) := by
  rcases l with l | l <;> rcases r with r | r
  · exact .inl (O.trans (O.left l) (O.right r))
  all_goals simp [Order.le, l, r, O.left, O.right]

/-- As `sure`, but an instance may make the terms equal. -/
def Order.atMost (O : Order) (chain : List Nat) (s t : Term) : Bool :=
  s.same t || s.same (const 0) || O.sure chain s t || match s, t with
    | .node f a b, .node g c d => f.beq g && O.atMost chain a c && O.atMost chain b d
    | _, _ => false

theorem Order.atMost_sound (O : Order) (up : chain.Pairwise fun x y => O.lt (σ x) (σ y))
    (h : O.atMost chain s t) : O.le (s.map σ) (t.map σ) := by
  induction s generalizing t
  all_goals
    unfold Order.atMost at h
    simp only [Bool.or_eq_true, same_iff] at h
    rcases h with ((rfl | h) | h) | h
    · exact .inr rfl
    · exact h ▸ O.bottom _
    · exact .inl (O.sound up h)
    cases t <;> simp at h
  next left right _ _ _ => exact h.1.1 ▸ O.node (left h.1.2) (right h.2)

variable (O : Order) (R : Rules)

inductive Step : Term → Term → Prop
  | root {e} σ : e ∈ R → O.lt (e.2.map σ) (e.1.map σ) → Step (e.1.map σ) (e.2.map σ)
  | left : Step a c → Step (node f a b) (node f c b)
  | right : Step b d → Step (node f a b) (node f a d)

inductive Steps : Term → Term → Prop
  | refl : Steps t t
  | head : Step O R s t → Steps t u → Steps s u

def Join (s t : Term) := ∃ u, Steps O R s u ∧ Steps O R t u

variable {O R}

theorem Step.lt (h : Step O R s t) : O.lt t s := by
  induction h with
  | root _ _ h => exact h
  | left _ h => exact O.left h
  | right _ h => exact O.right h

theorem Step.steps (h : Step O R s t) : Steps O R s t := .head h .refl

theorem Steps.root {e} (σ) (mem : e ∈ R) (h : O.le (e.2.map σ) (e.1.map σ)) :
    Steps O R (e.1.map σ) (e.2.map σ) :=
  h.elim (fun lt => (Step.root σ mem lt).steps) (· ▸ .refl)

theorem Steps.trans (h : Steps O R s t) (k : Steps O R t u) : Steps O R s u := by
  induction h with
  | refl => exact k
  | head h _ ih => exact .head h (ih k)

theorem Steps.node (h : Steps O R a c) (k : Steps O R b d) : Steps O R (node f a b) (node f c d) := by
  induction h with
  | head h _ ih => exact .head h.left ih
  | refl => induction k with
    | refl => exact .refl
    | head h _ ih => exact .head h.right ih

theorem Steps.map (h : ∀ n, Steps O R (σ n) (τ n)) : ∀ t : Term, Steps O R (t.map σ) (t.map τ)
  | var n => h n
  | const _ => .refl
  | .node _ a b => (map h a).node (map h b)

theorem Join.refl : Join O R t t := ⟨t, .refl, .refl⟩

theorem Join.symm : Join O R s t → Join O R t s := fun ⟨u, h, k⟩ => ⟨u, k, h⟩

theorem Join.node : Join O R a c → Join O R b d → Join O R (node f a b) (node f c d) :=
  fun ⟨_, h, k⟩ ⟨_, i, j⟩ => ⟨_, h.node i, k.node j⟩

theorem Join.back (h : Steps O R s u) (k : Steps O R t v) : Join O R u v → Join O R s t :=
  fun ⟨w, i, j⟩ => ⟨w, h.trans i, k.trans j⟩

/-! Rewriting -/

def fits : Term → Term → Bool
  | var _, _ => true
  | const f, const g => f.beq g
  | node f a b, node g c d => f.beq g && fits a c && fits b d
  | _, _ => false

/-- The matcher of a pattern that fits; other variables keep their value in `σ`. -/
def bind : Term → Term → Subst → Subst
  | var x, t, σ => put x t σ
  | node _ a b, node _ c d, σ => bind a c (bind b d σ)
  | _, _, σ => σ

def matcher (p t : Term) := bind p t fun _ => const 0

def applies (p t : Term) := fits p t && (p.map (matcher p t)).same t

def reducer (R : Rules) (lt : Term → Term → Bool) (t : Term) :=
  R.find? fun e => applies e.1 t && (e.2.map (matcher e.1 t)).force (lt · t)

def reduce (R : Rules) (lt : Term → Term → Bool) : Nat → Term → (Term → Bool) → Bool
  | 0, _, _ => false
  | fuel + 1, t, k =>
    let top t := match reducer R lt t with
      | some e => (e.2.map (matcher e.1 t)).force (reduce R lt fuel · k)
      | none => k t
    match t with
    | node f a b => reduce R lt fuel a fun a => reduce R lt fuel b fun b => top (node f a b)
    | t => top t

theorem reduce_sound {lt : Term → Term → Bool} (sure : ∀ s t, lt s t → O.le (s.map σ) (t.map σ)) :
    ∀ {fuel t k}, reduce R lt fuel t k → ∃ u, Steps O R (t.map σ) (u.map σ) ∧ k u := by
  intro fuel; induction fuel with
  | zero => simp [reduce]
  | succ fuel ih =>
    intro t k
    have top t : (match reducer R lt t with
        | some e => (e.2.map (matcher e.1 t)).force (reduce R lt fuel · k)
        | none => k t : Bool) = true → ∃ u, Steps O R (t.map σ) (u.map σ) ∧ k u := by
      split
      next e found =>
        have ok := List.find?_some found
        simp [applies] at ok ⊢
        intro h
        have ⟨u, steps, done⟩ := ih h
        have step := @Steps.root O R e (fun n => (matcher e.1 t n).map σ) (List.mem_of_find?_eq_some found)
        simp only [← map_map, ok.1.2] at step
        exact ⟨u, (step (sure _ _ ok.2)).trans steps, done⟩
      next => exact fun h => ⟨t, .refl, h⟩
    cases t with
    | node f a b =>
      intro h
      have ⟨a, left, h⟩ := ih h
      have ⟨b, right, h⟩ := ih h
      have ⟨u, steps, h⟩ := top (node f a b) h
      exact ⟨u, (left.node right).trans steps, h⟩
    | _ => exact top _

/-! Ground joinability -/

/-- The equations as rules: both ways, unless one way never goes up. -/
def directed (O : Order) (equations : Rules) : Rules :=
  equations.flatMap fun e => cond (O.atMost [] e.2 e.1) [e] [e, (e.2, e.1)]

def oriented (O : Order) (R : Rules) :=
  R.all fun e => O.atMost [] e.2 e.1 || R.any fun d => applies (node 0 d.2 d.1) (node 0 e.1 e.2)

theorem join_rule (ok : oriented O R) (mem : e ∈ R) (σ) : Join O R (e.1.map σ) (e.2.map σ) := by
  have down {e σ} (mem : e ∈ R) h : Join O R _ _ := ⟨_, @Steps.root O R e σ mem h, .refl⟩
  have := List.all_eq_true.1 ok e mem
  simp only [applies, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, same_iff] at this
  rcases this with h | ⟨d, mirror, _, h⟩
  · exact down mem (O.atMost_sound .nil h)
  · generalize matcher _ _ = τ at h
    rcases O.total (e.2.map σ) (e.1.map σ) with lt | eq | gt
    · exact down mem (.inl lt)
    · exact eq ▸ .refl
    · injection h with _ l r
      rw [← l, ← r, map_map, map_map] at gt ⊢
      exact (down mirror (.inl gt)).symm

/-- Equal, but for instances of rules. -/
def close (R : Rules) (s t : Term) : Bool :=
  s.same t || R.any (fun e => applies (node 0 e.1 e.2) (node 0 s t)) || match s, t with
    | node f a b, node g c d => f.beq g && close R a c && close R b d
    | _, _ => false

theorem close_sound (ok : oriented O R) (h : close R s t) : Join O R (s.map σ) (t.map σ) := by
  induction s generalizing t
  all_goals
    unfold close at h
    simp only [applies, Bool.or_eq_true, List.any_eq_true, Bool.and_eq_true, same_iff] at h
    rcases h with (rfl | ⟨e, mem, _, h⟩) | h
    · exact .refl
    · generalize matcher _ _ = τ at h
      injection h with _ l r
      rw [← l, ← r, map_map, map_map]; exact join_rule ok mem _
    cases t <;> simp at h
  next left right _ _ _ => exact h.1.1 ▸ (left h.1.2).node (right h.2)

def places (x : Nat) : List Nat → List (List Nat)
  | [] => [[x]]
  | y :: ys => (x :: y :: ys) :: (places x ys).map (y :: ·)

abbrev Ascends (O : Order) (σ : Subst) := List.Pairwise fun x y => O.lt (σ x) (σ y)

theorem place (x) (h : Ascends O σ chain) :
    (∃ y ∈ chain, σ x = σ y) ∨ ∃ c ∈ places x chain, Ascends O σ c ∧ c ⊆ x :: chain := by
  induction h with
  | nil => simp [places]
  | @cons y ys above rest ih =>
    rcases O.total (σ x) (σ y) with lt | eq | gt
    · have := fun z m => O.trans lt (above z m)
      exact .inr ⟨x :: y :: ys, .head _, .cons (by grind) (.cons above rest), by simp⟩
    · exact .inl ⟨y, .head _, eq⟩
    · rcases ih with _ | ⟨c, mem, up, sub⟩
      · grind
      · exact .inr ⟨y :: c, by simp [places, mem], .cons (by grind) up, by grind⟩

def depth := 100000

/-- Joins two terms, splitting on how their variables compare wherever rewriting is stuck. -/
def joins (O : Order) (R : Rules) : Nat → List Nat → Term → Term → Bool
  | 0, _, _, _ => false
  | fuel + 1, chain, s, t =>
    let down s t := !s.same t && O.atMost chain s t
    reduce R down depth s fun s => reduce R down depth t fun t =>
    close R s t || match (s.vars ++ t.vars).find? (!chain.contains ·) with
      | none => false
      | some x => (places x chain).all (joins O R fuel · s t) && chain.all fun y =>
        joins O R fuel chain (s.map (put x (var y))) (t.map (put x (var y)))

theorem joins_sound (ok : oriented O R) (up : Ascends O σ chain) (h : joins O R fuel chain s t) :
    Join O R (s.map σ) (t.map σ) := by
  induction fuel generalizing chain s t with
  | zero => cases h
  | succ fuel ih =>
    have down (s t : Term) (h : !s.same t && O.atMost chain s t) :=
      O.atMost_sound up (Bool.and_eq_true_iff.1 h).2
    have ⟨s, left, h⟩ := reduce_sound down h
    have ⟨t, right, h⟩ := reduce_sound down h
    apply Join.back left right
    rcases Bool.or_eq_true_iff.1 h with h | h
    · exact close_sound ok h
    split at h
    · cases h
    next x _ =>
      simp only [Bool.and_eq_true, List.all_eq_true] at h
      rcases place x up with ⟨y, mem, eq⟩ | ⟨c, mem, up, _⟩
      · simpa only [map_put (t := var y) eq] using ih up (h.2 y mem)
      · exact ih up (h.1 c mem)

/-! Critical pairs -/

@[simp] def Term.size : Term → Nat
  | node _ a b => a.size + b.size + 1
  | _ => 0

theorem size_le {t : Term} (h : x ∈ t.vars) : (σ x).size ≤ (t.map σ).size := by
  induction t <;> simp [vars] at * <;> grind

def inside (x : Nat) : Term → Bool
  | node _ a b => (a.vars ++ b.vars).any x.beq
  | _ => false

theorem inside_ne (h : inside x t) : σ x ≠ t.map σ := by
  cases t <;> simp [inside] at h
  intro eq
  have := congrArg size eq
  rcases h with h | h <;> have := size_le (σ := σ) h <;> simp at * <;> omega

/-- Whether `k` holds of `load` under the most general solution of the equations, if there is one. -/
def unify (k : Term → Bool) : Nat → List (Term × Term) → Term → Bool
  | 0, _, _ => false
  | _ + 1, [], load => load.force k
  | fuel + 1, (s, t) :: rest, load =>
    match s, t with
    | var x, t | t, var x => t.force fun t => inside x t ||
      unify k fuel (rest.map fun e => (e.1.map (put x t), e.2.map (put x t))) (load.map (put x t))
    | node f a b, node g c d => !f.beq g || unify k fuel ((a, c) :: (b, d) :: rest) load
    | s, t => !s.same t || unify k fuel rest load

theorem unify_sound (h : unify k fuel all load) (solves : ∀ e ∈ all, e.1.map σ = e.2.map σ) :
    ∃ τ, k (load.map τ) ∧ ∀ n, (τ n).map σ = σ n := by
  induction fuel generalizing all load with
  | zero => cases h
  | succ fuel ih =>
    rcases all with _ | ⟨⟨s, t⟩, rest⟩
    · exact ⟨var, by simpa [unify] using h, fun _ => rfl⟩
    have ⟨eq, others⟩ := List.forall_mem_cons.1 solves
    have solve x t (eq : σ x = t.map σ) (h : inside x t || unify k fuel
        (rest.map fun e => (e.1.map (put x t), e.2.map (put x t))) (load.map (put x t))) :
        ∃ τ, k (load.map τ) ∧ ∀ n, (τ n).map σ = σ n := by
      have h := (Bool.or_eq_true_iff.1 h).resolve_left (inside_ne · eq)
      have ⟨τ, h, fix⟩ := ih h (by simpa only [List.forall_mem_map, map_put eq] using others)
      exact ⟨_, map_map load ▸ h, fun n => by simpa [fix] using map_put eq (var n)⟩
    cases s <;> cases t <;> simp only [unify, force_eq] at h
    all_goals first
      | exact solve _ _ eq h
      | exact solve _ _ eq.symm h
      | simp at eq <;> simp [eq, same] at h <;> exact ih h (by simpa [eq] using others)

/-- Each subterm that is no variable, with the whole after `r` has taken its place. -/
def overlaps (r : Term) : Term → List (Term × Term)
  | var _ => []
  | const f => [(const f, r)]
  | node f a b => (node f a b, r) :: ((overlaps r a).map (fun o => (o.1, node f o.2 b))
    ++ (overlaps r b).map fun o => (o.1, node f a o.2))

def even (t : Term) := t.map fun n => var (2 * n)
def odd (t : Term) := t.map fun n => var (2 * n + 1)
def merge (σ τ : Subst) : Subst := fun n => if n % 2 = 0 then σ (n / 2) else τ (n / 2)

@[simp] theorem even_merge : (even t).map (merge σ τ) = t.map σ := by simp [even, merge]
@[simp] theorem odd_merge : (odd t).map (merge σ τ) = t.map τ := by
  simp [odd, merge, Nat.mul_add_div]

/-- A step in an instance of `p` is within a variable, or overlaps `p`. -/
theorem Step.split {p : Term} (h : Step O R (p.map σ) v) :
    (∃ τ, (∀ n, Steps O R (σ n) (τ n)) ∧ Steps O R v (p.map τ)) ∨
    ∃ e ∈ R, ∃ τ, O.lt (e.2.map τ) (e.1.map τ) ∧ ∃ o ∈ overlaps (odd e.2) (even p),
      o.1.map (merge σ τ) = e.1.map τ ∧ o.2.map (merge σ τ) = v := by
  induction p generalizing v with
  | var x =>
    refine .inl ⟨put x v σ, fun n => ?_, by simp [put_eq, Steps.refl]⟩
    rw [put_eq]; split
    next eq => exact eq ▸ h.steps
    next => exact .refl
  | const f =>
    generalize eq : (const f).map σ = t at h
    cases h with
    | root τ mem lt => exact .inr ⟨_, mem, τ, lt, _, .head _, eq, odd_merge⟩
    | _ => cases eq
  | node f a b left right =>
    generalize eq : (node f a b).map σ = t at h
    cases h with
    | root τ mem lt => exact .inr ⟨_, mem, τ, lt, _, .head _, (even_merge (t := node f a b)).trans eq, odd_merge⟩
    | left h =>
      cases eq
      rcases left h with ⟨τ, all, steps⟩ | ⟨e, mem, τ, lt, o, here, l, rfl⟩
      · exact .inl ⟨τ, all, steps.node (.map all b)⟩
      · exact .inr ⟨e, mem, τ, lt, _, .tail _ (List.mem_append_left _ (List.mem_map_of_mem here)), l,
          congrArg (node f _) even_merge⟩
    | right h =>
      cases eq
      rcases right h with ⟨τ, all, steps⟩ | ⟨e, mem, τ, lt, o, here, l, rfl⟩
      · exact .inl ⟨τ, all, (Steps.map all a).node steps⟩
      · exact .inr ⟨e, mem, τ, lt, _, .tail _ (List.mem_append_right _ (List.mem_map_of_mem here)), l,
          congrArg (node f · _) even_merge⟩

/-- A peak is harmless if one of its steps would go up, or if its ends join. -/
def harmless (O : Order) (R : Rules) : Term → Bool
  | node _ (node _ l r) (node _ (node _ l' r') v) =>
    O.atMost [] l r || O.atMost [] l' r' || joins O R depth [] r v
  | _ => false

def convergent (O : Order) (R : Rules) := oriented O R && R.all fun e => R.all fun d =>
  (overlaps (odd d.2) (even e.1)).all fun o => unify (harmless O R) depth [(o.1, odd d.1)]
    (node 0 (even (node 0 e.1 e.2)) (node 0 (odd (node 0 d.1 d.2)) o.2))

theorem Order.asymm (O : Order) : O.lt s t → ¬ O.lt t s := by
  induction s using O.wf.induction generalizing t with
  | h s ih => exact fun h k => ih t k k h

theorem Order.not_le (O : Order) (h : O.lt s t) : ¬ O.le t s :=
  fun k => k.elim (O.asymm h) fun eq => O.asymm h (eq ▸ h)

theorem root_peak (ok : convergent O R) (mem : e ∈ R) (lt : O.lt (e.2.map σ) (e.1.map σ))
    (h : Step O R (e.1.map σ) v) : Join O R (e.2.map σ) v := by
  simp only [convergent, Bool.and_eq_true, List.all_eq_true] at ok
  rcases h.split with ⟨τ, all, steps⟩ | ⟨d, other, τ, lt', o, here, eq, rfl⟩
  · exact .back (.map all _) steps (join_rule ok.1 mem τ).symm
  have ⟨θ, h, fix⟩ := unify_sound (σ := merge σ τ) (ok.2 e mem d other o here) (by simpa)
  have back (t : Term) : (t.map θ).map (merge σ τ) = t.map (merge σ τ) := by simp [fix]
  change (O.atMost [] ((even e.1).map θ) ((even e.2).map θ) || O.atMost [] ((odd d.1).map θ)
    ((odd d.2).map θ) || joins O R depth [] ((even e.2).map θ) (o.2.map θ)) at h
  simp only [Bool.or_eq_true] at h
  rcases h with (h | h) | h
  · exact (O.not_le lt (by simpa only [back, even_merge] using O.atMost_sound (σ := merge σ τ) .nil h)).elim
  · exact (O.not_le lt' (by simpa only [back, odd_merge] using O.atMost_sound (σ := merge σ τ) .nil h)).elim
  · simpa only [back, even_merge] using joins_sound (σ := merge σ τ) ok.1 .nil h

theorem peak (ok : convergent O R) (h : Step O R t u) (k : Step O R t v) : Join O R u v := by
  induction h generalizing v with
  | root σ mem lt => exact root_peak ok mem lt k
  | @left a c f b h ih =>
    generalize eq : node f a b = t at k
    cases k with
    | root σ mem lt => exact (root_peak ok mem lt (eq ▸ h.left)).symm
    | left k => cases eq; exact (ih k).node .refl
    | right k => cases eq; exact ⟨_, k.right.steps, h.left.steps⟩
  | @right b d f a h ih =>
    generalize eq : node f a b = t at k
    cases k with
    | root σ mem lt => exact (root_peak ok mem lt (eq ▸ h.right)).symm
    | left k => cases eq; exact ⟨_, k.left.steps, h.right.steps⟩
    | right k => cases eq; exact Join.refl.node (ih k)

/-- Newman's lemma. -/
theorem confluent (ok : convergent O R) (h : Steps O R t u) (k : Steps O R t v) : Join O R u v := by
  induction t using O.wf.induction generalizing u v with
  | h t ih =>
    rcases h with _ | ⟨first, h⟩
    · exact ⟨v, k, .refl⟩
    rcases k with _ | ⟨second, k⟩
    · exact ⟨u, .refl, .head first h⟩
    have ⟨_, i, j⟩ := peak ok first second
    have ⟨_, l, m⟩ := ih _ first.lt h i
    exact .back l .refl (ih _ second.lt (j.trans m) k)

/-! Normal forms -/

def normal (O : Order) (R : Rules) (t : Term) : Bool :=
  (reducer R O.lt t).isNone && match t with
    | node _ a b => normal O R a && normal O R b
    | _ => true

theorem fits_map (p : Term) : fits p (p.map σ) := by induction p <;> simp [fits, *]

theorem bind_map (p : Term) : bind p (p.map σ) τ n = if n ∈ p.vars then σ n else τ n := by
  induction p generalizing τ <;> simp [bind, vars, put_eq, *] <;> grind

theorem map_congr {t : Term} (h : ∀ n ∈ t.vars, σ n = τ n) : t.map σ = t.map τ := by
  induction t <;> simp [vars] at * <;> grind

theorem map_le (h : ∀ n, O.le (τ n) (σ n)) : ∀ t : Term, O.le (t.map τ) (t.map σ)
  | var n => h n
  | const _ => .inr rfl
  | node _ a b => O.node (map_le h a) (map_le h b)

theorem normal_sound (h : Step O R t u) : ¬ normal O R t := by
  induction h with
  | @root e σ mem lt =>
    have l : e.1.map (matcher e.1 (e.1.map σ)) = e.1.map σ := map_congr (by simp_all [matcher, bind_map])
    have r := map_le (O := O) (τ := matcher e.1 (e.1.map σ)) (σ := σ) (fun n => by
      have := O.bottom (σ n)
      rw [matcher, bind_map]; grind [Order.le]) e.2
    have : (reducer R O.lt (e.1.map σ)).isSome := List.find?_isSome.2 ⟨e, mem, by
      simp [applies, fits_map, l]; exact r.elim (O.trans · lt) (· ▸ lt)⟩
    unfold normal; simp [Option.isSome_iff_ne_none.1 this]
  | _ => simp_all [normal]

def apart (O : Order) (R : Rules) (s t : Term) :=
  reduce R O.lt depth s fun s => reduce R O.lt depth t fun t =>
  normal O R s && normal O R t && !s.same t

/-! The model -/

def terms (ok : convergent O R) : Setoid Term := ⟨Join O R, fun _ => .refl, .symm,
  fun ⟨_, h, i⟩ ⟨_, j, k⟩ => .back h k (confluent ok i j)⟩

def Model (ok : convergent O R) := Quotient (terms ok)

def element (ok : convergent O R) (t : Term) : Model ok := Quotient.mk _ t

def operation (ok : convergent O R) (f : Nat) : Model ok → Model ok → Model ok :=
  Quotient.lift₂ (fun a b => element ok (node f a b)) fun _ _ _ _ h k => Quotient.sound (h.node k)

def value (ok : convergent O R) (ρ : Nat → Model ok) : Term → Model ok
  | var n => ρ n
  | const f => element ok (const f)
  | node f a b => operation ok f (value ok ρ a) (value ok ρ b)

theorem holds (ok : convergent O R) (s t) (h : joins O R depth [] s t) (ρ) :
    value ok ρ s = value ok ρ t := by
  have ⟨σ, eq⟩ := Classical.skolem.1 fun n => Quotient.exists_rep (ρ n)
  have lift t : value ok ρ t = element ok (t.map σ) := by
    induction t with
    | var n => exact (eq n).symm
    | const => rfl
    | node _ _ _ left right => rw [value, left, right]; rfl
  rw [lift, lift]
  exact Quotient.sound (joins_sound (Bool.and_eq_true_iff.1 ok).1 .nil h)

theorem fails (ok : convergent O R) (s t) (h : apart O R s t) : element ok s ≠ element ok t := by
  have ⟨s', left, h⟩ := reduce_sound (O := O) (σ := var) (by simp +contextual [Order.le]) h
  have ⟨t', right, h⟩ := reduce_sound (O := O) (σ := var) (by simp +contextual [Order.le]) h
  simp only [map_var, Bool.and_eq_true] at left right h
  have along {a b} (h : Steps O R a b) : element ok a = element ok b := Quotient.sound ⟨b, h, .refl⟩
  have stuck {a b} (h : Steps O R a b) (n : normal O R a) : a = b := by
    rcases h with _ | ⟨step, _⟩
    · rfl
    · exact (normal_sound step n).elim
  rw [along left, along right]
  intro eq
  have ⟨u, i, j⟩ := Quotient.exact eq
  have := same_iff.2 ((stuck i h.1.1).trans (stuck j h.1.2).symm)
  simp_all only [Bool.not_true, Bool.false_eq_true]

end Rewriting
