"""What is fitted, and how descent is set up."""

from fitline.maths.descent.settings import DescentSettings
from fitline.maths.model import Confidence, Model


class Settings(DescentSettings):
    model: Model = Model()
    confidence: Confidence = Confidence()
