"""Further choices for a scene, and asking an expression of it."""

from gravelight.engine.run import Run
from gravelight.story.validation.expressions import compile_expression


def choice(text, step, on=""):
    branches = "".join(f'\non.{name} = [{{ say = "{name}" }}]' for name in on.split())
    return f'[[nodes.start.choices]]\ntext = "{text}"\n{step}{branches}\n'


def value(scene, expression, kind=bool):
    game = scene.game
    compiled = compile_expression(expression, game.adventure.context, kind, may_roll=False)
    return compiled.evaluate(Run(game.adventure, game.system, game.position.state))


def attitude(scene):
    return value(scene, "attitude('barlow')", str)


def hours_gone(scene):
    return value(scene, "clock.elapsed", int) / 60
