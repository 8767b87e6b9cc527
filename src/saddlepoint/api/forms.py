"""The table that maps each form of game to its operations. A new form adds its entry here."""

from saddlepoint.core.errors import ScopeError
from saddlepoint.core.game import Game, renderers
from saddlepoint.core.solution import Solution
from saddlepoint.extensive.lazy.game import LazyTree
from saddlepoint.forms.equilibria import Equilibria
from saddlepoint.forms.protocols import Form, Lazy, unchanged
from saddlepoint.oracle.game import OracleGame
from saddlepoint.rules.graph import TreeGame
from saddlepoint.stochastic.game import StochasticGame
from saddlepoint.strategic.game import GeneralGame, MatrixGame, saddle_point_keys

FORMS: dict[type[Game], Form] = {
    MatrixGame: Form(
        solve=Lazy("strategic.solvers.pipeline.solve_matrix"),
        guarantee=Lazy("strategic.proof.guarantee"),
        verify=Lazy("strategic.verification.verify_matrix"),
        nash=Lazy("strategic.solvers.nash.nash_of_matrix"),
        assess=Lazy("strategic.equilibrium_proof.assess"),
        from_mixes=Lazy("strategic.equilibrium_proof.as_profile"),
        explain_equilibria=Lazy("strategic.report.equilibria_explanation.explain_table"),
        draw_equilibria=Lazy("strategic.report.equilibria_plots.draw_table"),
        stored_keys=saddle_point_keys,
        as_table=unchanged,
        as_tree=Lazy("strategic.as_tree.as_tree"),
        describe=Lazy("strategic.report.text.describe_matrix"),
        report=Lazy("strategic.report.text.report_matrix"),
        explain=Lazy("strategic.report.explanation.explain_matrix"),
        strategy_table=Lazy("strategic.report.text.support_table"),
        draw=Lazy("strategic.report.plots.draw_matrix"),
        solve_for_play=Lazy("strategic.solvers.pipeline.solve_matrix"),
        best_response=Lazy("strategic.proof.best_response"),
        optimal_opponent=Lazy("strategic.analysis.opponent.optimal_mix"),
        classify=Lazy("strategic.analysis.classification.classify_matrix"),
        exploit=Lazy("strategic.analysis.exploitation.exploit_matrix"),
    ),
    GeneralGame: Form(
        refusal=GeneralGame.refusal,
        nash=Lazy("strategic.solvers.nash.nash_of_table"),
        assess=Lazy("strategic.equilibrium_proof.assess"),
        from_mixes=Lazy("strategic.equilibrium_proof.as_profile"),
        explain_equilibria=Lazy("strategic.report.equilibria_explanation.explain_table"),
        draw_equilibria=Lazy("strategic.report.equilibria_plots.draw_table"),
        as_table=unchanged,
        as_tree=Lazy("strategic.as_tree.as_tree"),
        strategy_table=Lazy("strategic.report.text.support_table"),
        describe=Lazy("strategic.report.general.describe_general"),
        classify=Lazy("strategic.analysis.classification.classify_general"),
    ),
    TreeGame: Form(
        refusal=Lazy("extensive.sequence_form.tree_refusal"),
        solve=Lazy("extensive.solvers.pipeline.solve_tree"),
        guarantee=Lazy("extensive.proof.guarantee"),
        verify=Lazy("extensive.proof.verify_tree"),
        payoff_range=lambda game: (min(game.outcomes)[0], max(game.outcomes)[0]),
        nash=Lazy("extensive.solvers.nash.nash_of_tree"),
        assess=Lazy("extensive.solvers.nash.assess_tree"),
        from_mixes=Lazy("extensive.solvers.nash.from_mixes"),
        concept_table=Lazy("extensive.solvers.nash.concept_table"),
        equilibrium_tables=Lazy("extensive.report.text.equilibrium_tables"),
        explain_equilibria=Lazy("extensive.report.equilibrium_explanation.explain_equilibria"),
        draw_equilibria=Lazy("extensive.report.equilibrium_plots.draw_equilibria"),
        as_table=Lazy("extensive.normal_form.normal_form"),
        as_tree=unchanged,
        describe=Lazy("extensive.report.text.describe_tree"),
        report=Lazy("extensive.report.text.report_tree"),
        explain=Lazy("extensive.report.explanation.explain_tree"),
        strategy_table=Lazy("extensive.report.text.behaviour_table"),
        draw=Lazy("extensive.report.plots.draw_tree"),
        solve_for_play=Lazy("extensive.solvers.pipeline.solve_for_play"),
        best_response=Lazy("extensive.proof.best_response"),
        optimal_opponent=Lazy("extensive.analysis.opponent.optimal_strategy"),
        classify=Lazy("extensive.analysis.classification.classify_tree"),
        exploit=Lazy("extensive.analysis.exploitation.exploit_tree"),
    ),
    LazyTree: Form(
        solve=Lazy("extensive.lazy.pipeline.solve_lazy"),
        verify=Lazy("extensive.lazy.proof.verify_lazy"),
        payoff_range=Lazy("forms.proof.declared_range"),
        stored_keys=Lazy("formats.solution_json.second_format"),
        describe=Lazy("extensive.lazy.report.describe_lazy"),
        report=Lazy("extensive.lazy.report.report_lazy"),
        explain=Lazy("extensive.lazy.report.explain_lazy"),
        draw=Lazy("extensive.report.plots.draw_gaps"),
        solve_for_play=Lazy("extensive.lazy.pipeline.solve_for_play"),
    ),
    StochasticGame: Form(
        solve=Lazy("stochastic.solvers.pipeline.solve_stochastic"),
        guarantee=Lazy("stochastic.solvers.guarantees.guarantee"),
        verify=Lazy("stochastic.verification.verify_stochastic"),
        payoff_range=Lazy("stochastic.proof.payoff_range"),
        stored_keys=Lazy("formats.solution_json.second_format"),
        for_equilibria=Lazy("stochastic.unfolding.as_tree"),
        as_table=Lazy("stochastic.unfolding.as_table"),
        as_tree=Lazy("stochastic.unfolding.as_tree"),
        describe=Lazy("stochastic.report.text.describe_stochastic"),
        report=Lazy("stochastic.report.text.report_stochastic"),
        explain=Lazy("stochastic.report.explanation.explain_stochastic"),
        strategy_table=Lazy("stochastic.report.text.behaviour_table"),
        draw=Lazy("stochastic.report.plots.draw_stochastic"),
        solve_for_play=Lazy("stochastic.solvers.pipeline.solve_stochastic"),
        best_response=Lazy("stochastic.solvers.guarantees.best_response"),
        optimal_opponent=Lazy("stochastic.analysis.exploitation.optimal_strategy"),
        classify=Lazy("stochastic.analysis.classification.classify_stochastic"),
        exploit=Lazy("stochastic.analysis.exploitation.exploit_stochastic"),
    ),
    OracleGame: Form(
        solve=Lazy("oracle.double_oracle.solve_by_oracles"),
        guarantee=Lazy("oracle.proof.guarantee"),
        verify=Lazy("oracle.proof.verify_oracle"),
        report=Lazy("oracle.report.report_oracle"),
        draw=Lazy("oracle.plots.draw_oracle"),
    ),
}


def form_of(game: Game) -> Form:
    if type(game) not in FORMS:
        raise ScopeError(f"a {type(game).__name__} is no form of game that Saddlepoint knows.")
    return FORMS[type(game)]


def _notebook_html(thing: object) -> str | None:
    from saddlepoint.report.document import Document
    from saddlepoint.report.solution import warning_blocks

    if isinstance(thing, Solution):
        game, blocks = thing.game, form_of(thing.game).report(thing.game, thing, False)
    elif isinstance(thing, Equilibria):
        from saddlepoint.report.equilibria import equilibria_report

        game, blocks = thing.game, equilibria_report(thing, form_of(thing.game), False)
    elif isinstance(thing, Game):
        game, blocks = thing, form_of(thing).describe(thing) or ()
    else:
        return None
    return Document([*warning_blocks(game.reading), *blocks]).html if blocks else None


renderers.append(_notebook_html)
