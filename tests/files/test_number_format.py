from datetime import datetime, timedelta

import pytest

from d2t.files.number_format import displayed

MOMENT = datetime(2021, 3, 4, 15, 6, 7, 250_000)
ACCOUNTS = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "code", "text"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (100.0, "General", "100"),
        (12345678901234567890, "General", "12345678901234567890"),
        (-40, "@", "-40"),
        (2.675, "0.00", "2.68"),
        (-0.001, "0.00", "0.00"),
        (0.5, "#.0#", ".5"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-1234.5, "[$$-409]#,##0", "-$1,235"),
        (-5, ACCOUNTS, "$(5.00)"),
        (0, ACCOUNTS, "$0.00"),
        (-5, "0;[Red]0", "-5"),
        (-5, '0" kg";[Red]0', "-5"),
        (5, ";;;", "5"),
        (12, '0 "kg"', "12 kg"),
        (2_500_000, '0.0,,"M"', "2.5M"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.5, "# ?/?", "1 1/2"),
        (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
        (2125551234, "[<=9999999]###-####;(###) ###-####", "(212) 555-1234"),
        (1, '"Yes";"Yes";"No"', "Yes"),
        (MOMENT, "mm-dd-yy", "2021-03-04"),
        (MOMENT, "dd/mm/yyyy hh:mm", "04/03/2021 15:06"),
        (MOMENT, "[$-409]ddd, mmm d\\, yy h:mm AM/PM;@", "Thu, Mar 4, 21 3:06 PM"),
        (MOMENT, "mm:ss.00", "06:07.25"),
        (timedelta(hours=30, minutes=5), "[h]:mm:ss", "30:05:00"),
    ],
)
def test_displayed(value, code, text):
    assert displayed(value, code) == text
