"""The guided first game."""

from backroom.core.hooks.tutorial import TUTOR, Lesson, Tutorial

from ...rules.actions import Act
from ...rules.activation import Activate, NameFriend
from ...rules.fights import ChooseStones
from ...rules.no_trouble import NoTrouble
from ...rules.talking import TalkToWatch
from ...rules.throwing import Throw
from .advice import advise
from .opening import opening
from .tutor import tutors_moves

TUTORIAL = Tutorial(
    opponents=(TUTOR,),
    options={
        "crew": 3,
        "deliveries": 1,
        "throw_range": 12,
        "watch_die": 3,
        "crew_fights": "off",
        "hide_move": 5,
        "hide_dice": 3,
    },
    advise=advise,
    tutors_moves=tutors_moves,
    opening=opening,
    lessons=(
        Lesson(
            "Get the goods aboard",
            "The first crew to put Contraband aboard the Coracle, the boat on the river, wins. "
            "Yours has set off, and one of them has run into the City Watch.",
        ),
        Lesson(
            "Your counter is drawn",
            "Counters come out of a bag. Each of yours activates a smuggler who has not yet acted "
            "this turn.",
            steps=(Activate.NAME,),
        ),
        Lesson(
            "Bring your friends",
            "A friend within {friend_range} inches can act on the same counter, and bring another. "
            "So keep the crew together.",
            steps=(NameFriend.NAME,),
        ),
        Lesson(
            "Move in free inches",
            "Plan a path of your own, or take a ready-made move. Near the river, tap the Coracle "
            "to Stash the Goods: a move and then a throw, up to {throw_range} inches.",
            steps=(Act.NAME,),
        ),
        Lesson(
            "Mind the Watch",
            "The Watch may spot a smuggler within {spotting_range} inches, and then gives chase. "
            "Each move shows that risk. Run where it is safe, and Hide where it is not.",
            steps=(Act.NAME,),
        ),
        Lesson(
            "Talk your way out",
            "You cast stones of two kinds, and each succeeds half the time. Oran fends the Watch "
            "off, so you can step away. Erac may also end its interest in you.",
            steps=(TalkToWatch.NAME,),
        ),
        Lesson(
            "No Trouble",
            "Your talk has won the Watch over, so you may stop being Spotted. Only a decoy, who "
            "wants to be chased, would refuse.",
            steps=(NoTrouble.NAME,),
        ),
        Lesson(
            "A fight",
            "Choose your stones in secret: Erac strikes and Oran parries. A smuggler who fails to "
            "save a blow is out of the game, and drops its Contraband.",
            steps=(ChooseStones.NAME,),
        ),
        Lesson(
            "Throw it",
            "A throw cannot miss. Aim at the Coracle if it is in range, or pass to a friend.",
            steps=(Throw.NAME,),
        ),
    ),
    farewell=(
        "In a whole game the Watch is quicker, hiding is less safe, the throw is much shorter, "
        "and it takes two deliveries. Try a Diversion, to draw the Watch on to a rival."
    ),
)
