/- The lexicographic path order. -/
namespace Rewriting
open Term

@[simp] def Term.args : Term → List Term
  | node _ a b => [a, b]
  | _ => []

theorem size_lt {t : Term} (h : a ∈ t.args) : a.size < t.size := by
  cases t <;> simp at h; rcases h with rfl | rfl <;> simp <;> omega

def climb (inside top : Term → Bool) : Term → Bool
  | node f a b => inside (node f a b) || top (node f a b) && climb inside top a && climb inside top b
  | s => inside s || top s

/-- Whether `t` is above a term, where `early` compares heads. -/
def above (early : Term → Term → Bool) : (t : Term) → Term → Bool
  | node g c d => climb (fun s => s.same c || s.same d || above early c s || above early d s)
    fun s => early s (node g c d) || match s with
      | node f a b => f.beq g && (above early c a || a.same c && above early d b)
      | _ => false
  | t => climb (fun _ => false) (early · t)

def Top (early : Term → Term → Bool) (s t : Term) := early s t ∨ ∃ f a b c d,
  s = node f a b ∧ t = node f c d ∧ (above early c a ∨ a = c ∧ above early d b)

theorem above_iff : above p t s ↔
    (∃ c ∈ t.args, s = c ∨ above p c s) ∨ Top p s t ∧ ∀ a ∈ s.args, above p t a := by
  cases t <;> cases s <;> simp [above, climb, Top] <;> grind

def earlier (s t : Term) := (head s).blt (head t)

abbrev Below (s t : Term) : Prop := above earlier t s

theorem Below.inside (mem : c ∈ t.args) (h : s = c ∨ Below s c) : Below s t :=
  above_iff.2 (.inl ⟨c, mem, h⟩)

theorem Below.top (h : Top earlier s t) (all : ∀ a ∈ s.args, Below a t) : Below s t :=
  above_iff.2 (.inr ⟨h, all⟩)

theorem below_trans (n) : ∀ s t u, size s + size t + size u < n → Below s t → Below t u → Below s u := by
  induction n with
  | zero => simp
  | succ n ih =>
    intro s t u small h k
    rcases above_iff.1 k with ⟨c, mem, rfl | k⟩ | ⟨later, parts⟩
    · exact .inside mem (.inr h)
    · have := size_lt mem; exact .inside mem (.inr (ih s t c (by omega) h k))
    rcases above_iff.1 h with ⟨b, mem, rfl | h⟩ | ⟨first, all⟩
    · exact parts _ mem
    · have := size_lt mem; exact ih s b u (by omega) h (parts b mem)
    refine .top ?_ fun a mem => by have := size_lt mem; exact ih a t u (by omega) (all a mem) k
    rcases first with p | ⟨f, a, b, c, d, rfl, rfl, p⟩
    · left; rcases later with q | ⟨_, _, _, _, _, rfl, rfl, _⟩ <;> simp [earlier, head] at * <;> omega
    rcases later with q | ⟨_, _, _, e, g, ⟨⟩, rfl, q⟩
    · exact .inl q
    have := ih a c e (by simp at small; omega)
    have := ih b d g (by simp at small; omega)
    exact .inr ⟨_, _, _, _, _, rfl, rfl, by grind⟩

theorem below_total (n) : ∀ s t, size s + size t < n → Below s t ∨ s = t ∨ Below t s := by
  induction n with
  | zero => simp
  | succ n ih =>
    intro s t small
    refine Classical.byContradiction fun none => ?_
    simp only [not_or] at none
    have parts s t (small : size s + size t < n + 1) (no : ¬ Below t s) : ∀ a ∈ s.args, Below a t :=
      fun a mem => by
        have := size_lt mem
        exact (ih a t (by omega)).resolve_right fun h => no (.inside mem (h.imp_left Eq.symm))
    have l := fun h => none.1 (.top h (parts s t small none.2.2))
    have r := fun h => none.2.2 (.top h (parts t s (by omega) none.1))
    have ne := none.2.1
    clear none parts
    cases s <;> cases t
    case node.node f a b g c d =>
      have := ih a c (by simp at small; omega)
      have := ih b d (by simp at small; omega)
      clear ih
      simp [Top, earlier, head] at l r; grind
    all_goals simp [Top, earlier, head] at l r ne; omega

theorem below_step (parts : ∀ c ∈ t.args, Acc Below c)
    (early : ∀ s, Top earlier s t → (∀ a ∈ s.args, Acc Below a) → Acc Below s) : Acc Below t := by
  refine ⟨_, fun s h => ?_⟩
  induction eq : s.size using Nat.strongRecOn generalizing s with | _ n ih
  rcases above_iff.1 h with ⟨c, mem, rfl | h⟩ | ⟨top, all⟩
  · exact parts _ mem
  · exact (parts c mem).inv h
  · exact early s top fun a mem => ih _ (eq ▸ size_lt mem) a (all a mem) rfl

theorem below_acc (t : Term) (parts : ∀ c ∈ t.args, Acc Below c) : Acc Below t := by
  induction eq : head t using Nat.strongRecOn generalizing t with | _ n ih
  have early s (t : Term) (eq : head t = n) (h : earlier s t) all :=
    ih _ (by simpa [earlier, eq] using h) s all rfl
  have same f c (left : Acc Below c) d (right : Acc Below d) (eq : 3 * f + 2 = n) :
      Acc Below (node f c d) := by
    induction left generalizing d with | _ c all left
    induction right with | _ d rest right
    refine below_step (by simpa using ⟨⟨c, all⟩, ⟨d, rest⟩⟩) fun s top parts => ?_
    rcases top with h | ⟨_, a, b, _, _, rfl, ⟨⟩, h | ⟨rfl, h⟩⟩
    · exact early s _ (by exact eq) h parts
    · exact left a h b (parts b (by simp))
    · exact right b h
  cases t with
  | node f c d => exact same f c (parts c (by simp)) d (parts d (by simp)) eq
  | _ => exact below_step parts fun s top => early s _ eq (by simpa [Top] using top)

def surelyEarlier (chain : List Nat) : Term → Term → Bool
  | var x, var y => before chain x y
  | var _, _ | _, var _ => false
  | s, t => earlier s t

theorem args_map {t : Term} (h : c ∈ t.args) : c.map σ ∈ (t.map σ).args := by
  cases t <;> simp at h ⊢; grind

theorem above_sound {σ : Subst} (up : chain.Pairwise fun x y => Below (σ x) (σ y)) (n) :
    ∀ s t, size s + size t < n → above (surelyEarlier chain) t s → Below (s.map σ) (t.map σ) := by
  induction n with
  | zero => simp
  | succ n ih =>
    intro s t small h
    rcases above_iff.1 h with ⟨c, mem, h⟩ | ⟨top, all⟩
    · have := size_lt mem
      exact .inside (args_map mem) (h.imp (congrArg _) (ih s c (by omega)))
    have all a (mem : a ∈ s.args) := ih a t (by have := size_lt mem; omega) (all a mem)
    rcases top with h | ⟨f, a, b, c, d, rfl, rfl, lex⟩
    · cases s <;> cases t <;> try cases h
      case var.var => exact before_sound up h
      all_goals exact .top (.inl h) (by simpa using all)
    · simp at small
      exact .top (.inr ⟨_, _, _, _, _, rfl, rfl,
        lex.imp (ih a c (by omega)) (.imp (congrArg _) (ih b d (by omega)))⟩) (by simpa using all)

def pathOrder : Order where
  lt s t := above earlier t s
  sure chain s t := above (surelyEarlier chain) t s
  wf := ⟨fun t => by induction t <;> exact below_acc _ (by simp_all)⟩
  trans := below_trans _ _ _ _ (Nat.lt_succ_self _)
  total s t := below_total _ s t (Nat.lt_succ_self _)
  least t := by rw [above_iff]; simp [Top, earlier, head]
  left h := Below.top (.inr ⟨_, _, _, _, _, rfl, rfl, .inl h⟩) (by
    simpa using ⟨Below.inside (.head _) (.inr h), Below.inside (.tail _ (.head _)) (.inl rfl)⟩)
  right h := Below.top (.inr ⟨_, _, _, _, _, rfl, rfl, .inr ⟨rfl, h⟩⟩) (by
    simpa using ⟨Below.inside (.head _) (.inl rfl), Below.inside (.tail _ (.head _)) (.inr h)⟩)
  sound up := above_sound up _ _ _ (Nat.lt_succ_self _)

end Rewriting
